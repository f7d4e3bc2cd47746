package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.dindex.TermSearcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.elasticsearch.cluster.service.ClusterService;
import org.elasticsearch.common.settings.Setting;
import org.elasticsearch.common.settings.Setting.Property;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.search.SearchService;

/** The caps as cluster settings, all of which can be changed while the cluster runs. */
final class LimitSettings {
  private static final Map<Cap, Setting<Integer>> CAPS =
      Stream.of(Cap.values()).collect(Collectors.toMap(cap -> cap, LimitSettings::settingOf));

  static final List<Setting<?>> ALL = List.copyOf(CAPS.values());

  private LimitSettings() {}

  private static Setting<Integer> settingOf(Cap cap) {
    int highest = cap == Cap.QUERY_LENGTH ? TermSearcher.MAX_QUERY_LENGTH : Integer.MAX_VALUE;
    return Setting.intSetting(
        NodeLimits.settingOf(cap),
        RequestCaps.DEFAULT.most(cap),
        0,
        highest,
        Property.NodeScope,
        Property.Dynamic);
  }

  /** Puts the settings in force, now and after each change. */
  static void follow(ClusterService cluster, NodeLimits limits) {
    Consumer<Settings> apply =
        settings -> {
          limits.update(
              NodeLimits.capsOf(cap -> Objects.requireNonNull(CAPS.get(cap)).get(settings)),
              SearchService.ALLOW_EXPENSIVE_QUERIES.get(settings));
        };
    apply.accept(cluster.getSettings());
    List<Setting<?>> watched = new ArrayList<>(ALL);
    watched.add(SearchService.ALLOW_EXPENSIVE_QUERIES);
    cluster.getClusterSettings().addSettingsUpdateConsumer(apply, watched);
  }
}
