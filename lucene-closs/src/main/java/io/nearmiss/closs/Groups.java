package io.nearmiss.closs;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets of values that grow by joining, but never against the user's word. */
final class Groups {
  private static final class Group {
    final List<String> members = new ArrayList<>(2);
    Set<String> barred = Set.of();
    @Nullable String pinned;

    void bar(Collection<String> values) {
      if (!values.isEmpty()) {
        barred = barred.isEmpty() ? new HashSet<>() : barred;
        barred.addAll(values);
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
      small.members.forEach(member -> groups.put(member, large));
      large.members.addAll(small.members);
      large.bar(small.barred);
      large.pinned = small.pinned == null ? large.pinned : small.pinned;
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
    Group fewer = first.barred.size() < second.barred.size() ? first : second;
    Group other = fewer == first ? second : first;
    return (first.pinned == null || second.pinned == null)
        && fewer.barred.stream().noneMatch(value -> groups.get(value) == other);
  }

  boolean areJoined(String a, String b) {
    return a.equals(b) || (groups.containsKey(a) && groups.get(a) == groups.get(b));
  }

  /** Keeps two values apart from now on, and says whether they still are. */
  boolean part(String a, String b) {
    groupOf(a).bar(Set.of(b));
    groupOf(b).bar(Set.of(a));
    return !areJoined(a, b);
  }

  /** Makes a value its group's canonical one, unless the group has another. */
  boolean pin(String value) {
    Group group = groupOf(value);
    group.pinned = group.pinned == null ? value : group.pinned;
    return group.pinned.equals(value);
  }

  /** The value that was made canonical in a value's group. */
  @Nullable String pinned(String value) {
    Group group = groups.get(value);
    return group == null ? null : group.pinned;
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
