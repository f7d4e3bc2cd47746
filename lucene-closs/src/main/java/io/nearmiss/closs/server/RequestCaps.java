package io.nearmiss.closs.server;

import io.nearmiss.dindex.TermSearcher;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** What the operator of a server allows one request to ask for. Immutable. */
public final class RequestCaps {
  /** The caps of a server with no settings. */
  public static final RequestCaps DEFAULT =
      new RequestCaps(new RequestOptions(Map.of(), RequestOptions.Style.CAMEL_CASE));

  /** One limit, with the setting that changes it. */
  public enum Cap {
    /** The radius, and the widest radius that a similarity allows. */
    RADIUS("maxRadius", 1000),
    /** The number of nearest terms or of suggestions. */
    NEAREST("maxNearest", 1000),
    /** The typos in a word. */
    TYPOS("maxTypos", 3),
    /** The characters of one text. */
    QUERY_LENGTH("maxQueryLength", 4096),
    /** The characters of all texts of a request, each counted once for every field it searches. */
    TOTAL_LENGTH("maxTotalLength", 1 << 16),
    /** The number of nearmiss queries in a request. */
    CLAUSES("maxClauses", 128),
    /** The terms in an answer. */
    TERMS("maxTerms", 100_000),
    /** The bytes of one shard's answer. */
    ANSWER_BYTES("maxAnswerBytes", 8 << 20),
    /** The heap that a request may hold. */
    HEAP_BYTES("maxHeapBytes", (int) Math.min(Integer.MAX_VALUE, HeapPool.defaultBytes())),
    /** The time that a request may spend searching, on each shard. */
    MILLIS("maxMillis", 10_000);

    private final String setting;
    private final int byDefault;

    Cap(String setting, int byDefault) {
      this.setting = setting;
      this.byDefault = byDefault;
    }

    /** The name of its setting, in camel case. */
    public String setting() {
      return setting;
    }
  }

  private final RequestOptions settings;
  private final Map<Cap, Integer> most = new EnumMap<>(Cap.class);

  /** Reads the operator's settings, and ignores those that are no caps. */
  public RequestCaps(RequestOptions settings) {
    this.settings = settings;
    for (Cap cap : Cap.values()) {
      most.put(cap, settings.number(cap.setting, 0, cap.byDefault));
    }
    if (most(Cap.QUERY_LENGTH) > TermSearcher.MAX_QUERY_LENGTH) {
      throw settings.wrong(Cap.QUERY_LENGTH.setting, TermSearcher.MAX_QUERY_LENGTH + " at most");
    }
  }

  /** The largest value that a cap allows. */
  public int most(Cap cap) {
    return Objects.requireNonNull(most.get(cap));
  }

  /**
   * Returns a value that a cap allows, and refuses any other.
   *
   * @param what the value's name in the error
   */
  public int check(Cap cap, String what, long value) {
    if (value > most(cap)) {
      throw new IllegalArgumentException(what + " is " + value + ", above " + describe(cap));
    }
    return (int) value;
  }

  /** Returns a text that is short enough, and refuses any other. */
  public String checkLength(String text) {
    check(Cap.QUERY_LENGTH, "the length of the text", text.length());
    return text;
  }

  /** An option that counts something, from 1 up to a cap. The cap also lowers the default. */
  public int count(RequestOptions options, String name, int byDefault, Cap cap) {
    return check(cap, options.spell(name), options.number(name, 1, Math.min(byDefault, most(cap))));
  }

  /** A cap as errors name it. */
  public String describe(Cap cap) {
    return "this server's " + settings.spell(cap.setting) + " of " + most(cap);
  }
}
