package io.nearmiss.closs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Union-find over values, with cannot-link constraints. A group knows the values that it must stay
 * apart from, and at most one canonical value. The smaller group moves into the larger, so no value
 * moves more than log n times.
 */
final class ConstrainedGroups {
  private static final class Group {
    final List<String> members = new ArrayList<>(2);
    Set<String> apartFrom = Set.of();
    @Nullable String canonical;

    void keepApartFrom(Collection<String> values) {
      if (!values.isEmpty()) {
        apartFrom = apartFrom.isEmpty() ? new HashSet<>() : apartFrom;
        apartFrom.addAll(values);
      }
    }
  }

  private final Map<String, Group> groups = new HashMap<>();

  /** Joins two values' groups unless a decision forbids it, and says whether they are one now. */
  boolean join(String a, String b) {
    if (!mayJoin(a, b)) {
      return false;
    }
    Group first = groupOf(a);
    Group second = groupOf(b);
    if (first != second) {
      Group small = first.members.size() < second.members.size() ? first : second;
      Group large = small == first ? second : first;
      assert small.canonical == null || large.canonical == null;
      small.members.forEach(member -> groups.put(member, large));
      large.members.addAll(small.members);
      large.keepApartFrom(small.apartFrom);
      large.canonical = small.canonical == null ? large.canonical : small.canonical;
    }
    return true;
  }

  /** False if the groups hold values that are to stay apart, or a canonical value each. */
  boolean mayJoin(String a, String b) {
    Group first = groups.get(a);
    Group second = groups.get(b);
    if (first == null || second == null || first == second) {
      return true;
    }
    Group fewer = first.apartFrom.size() < second.apartFrom.size() ? first : second;
    Group other = fewer == first ? second : first;
    return (first.canonical == null || second.canonical == null)
        && fewer.apartFrom.stream().noneMatch(value -> groups.get(value) == other);
  }

  boolean areJoined(String a, String b) {
    return a.equals(b) || (groups.containsKey(a) && groups.get(a) == groups.get(b));
  }

  /** Keeps two values apart from now on, and says whether they still are. */
  boolean part(String a, String b) {
    groupOf(a).keepApartFrom(Set.of(b));
    groupOf(b).keepApartFrom(Set.of(a));
    return !areJoined(a, b);
  }

  /** Makes a value its group's canonical one, unless the group has another. */
  boolean makeCanonical(String value) {
    Group group = groupOf(value);
    group.canonical = group.canonical == null ? value : group.canonical;
    return group.canonical.equals(value);
  }

  /** The value that was made canonical in a value's group. */
  @Nullable String canonical(String value) {
    Group group = groups.get(value);
    return group == null ? null : group.canonical;
  }

  /** The members of each group of two or more, in no particular order. */
  List<List<String>> all() {
    List<List<String>> all = new ArrayList<>();
    groups.forEach(
        (value, group) -> {
          if (group.members.size() > 1 && group.members.get(0).equals(value)) {
            all.add(group.members);
          }
        });
    return all;
  }

  private Group groupOf(String value) {
    Group group = groups.get(value);
    if (group == null) {
      group = new Group();
      group.members.add(value);
      groups.put(value, group);
    }
    return group;
  }
}
