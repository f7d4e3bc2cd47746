package io.nearmiss.dindex.internal.kernel;

import java.util.Arrays;

/**
 * Sixty-four signed counters in two's complement. Long i holds binary digit i of them all, a
 * counter to each bit, so one carry chain changes any set of them. A set of counters is a long too.
 */
final class SlicedCounters {
  private final long[] digits = new long[Integer.SIZE];
  private int sign;

  /** Zeroes the counters, with room for values from −max to max. */
  void clear(int max) {
    assert max >= 0;
    sign = Integer.SIZE - Integer.numberOfLeadingZeros(max);
    Arrays.fill(digits, 0, sign + 1, 0);
  }

  /** Sets some counters that are zero. */
  void set(long counters, int value) {
    for (int digit = 0; digit <= sign; digit++) {
      digits[digit] |= counters & -((value >> digit) & 1);
    }
  }

  /** The value of one counter that is not negative. */
  int get(int counter) {
    int value = 0;
    for (int digit = 0; digit < sign; digit++) {
      value |= ((int) (digits[digit] >>> counter) & 1) << digit;
    }
    return value;
  }

  long notNegative() {
    return ~digits[sign];
  }

  void decrement(long counters) {
    long borrow = counters;
    for (int digit = 0; digit <= sign; digit++) {
      digits[digit] ^= borrow;
      borrow &= digits[digit];
    }
  }

  /** Adds 1 to the counters of each set, and so 2 to those in both. */
  void increment(long some, long others) {
    long carry = (some & others) | (digits[0] & (some ^ others));
    digits[0] ^= some ^ others;
    for (int digit = 1; digit <= sign; digit++) {
      digits[digit] ^= carry;
      carry &= ~digits[digit];
    }
  }
}
