package io.nearmiss.closs.server;

/** Refuses a request that may succeed later, when others no longer fill the {@link HeapPool}. */
public final class ServerBusyException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ServerBusyException(long capacity) {
    super(
        "large nearmiss requests hold all "
            + capacity
            + " bytes of heap that this node gives them: try again later, or ask for less");
  }
}
