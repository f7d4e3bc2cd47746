package io.nearmiss.closs.server;

import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.dindex.text.Typos;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.search.Query;

/**
 * Makes a text query from a request's options. The fields, their companions and the source of
 * variants depend on the server's schema, so the server gives a builder that has them already.
 */
public final class TextOptions {
  /** The options that it reads. */
  public static final List<String> NAMES =
      List.of(
          "match",
          "typos",
          "typosInCodes",
          "prefixLength",
          "splits",
          "asYouType",
          "spellings",
          "mm",
          "enoughHits",
          "slop");

  private static final String MODES = "any, most, all or phrase";
  private static final int DEFAULT_ENOUGH_HITS = 10;

  private TextOptions() {}

  /** The query for a text. Count it first, with {@link RequestBudget#addClause}. */
  public static Query query(
      String text, TextQueryBuilder withFields, RequestOptions options, RequestCaps caps) {
    TextQueryBuilder builder = withFields.withTypos(typos(options, caps));
    builder = options.flag("splits", true) ? builder : builder.withoutSplitsAndJoins();
    builder = options.flag("asYouType", false) ? builder.asYouType() : builder;
    builder = withSpellings(builder, options);
    String mode = options.required("match", MODES);
    requireMode(options, "mm", "any", "most");
    requireMode(options, "enoughHits", "most");
    requireMode(options, "slop", "phrase");
    if (options.has("mm")) {
      builder = builder.withMinimumShouldMatch(MinimumShouldMatch.read(options, "mm"));
    }
    return switch (mode) {
      case "any" -> builder.anyWords(text);
      case "most" -> builder.mostWords(text, options.number("enoughHits", 1, DEFAULT_ENOUGH_HITS));
      case "all" -> builder.allWords(text);
      case "phrase" -> builder.phrase(text, options.number("slop", 0, 0));
      default -> throw options.wrong("match", MODES);
    };
  }

  private static void requireMode(RequestOptions options, String option, String... modes) {
    if (options.has(option) && !List.of(modes).contains(options.get("match"))) {
      throw options.wrong(
          "match", String.join(" or ", modes) + " if " + options.spell(option) + " is given");
    }
  }

  private static TextQueryBuilder withSpellings(TextQueryBuilder builder, RequestOptions options) {
    return switch (Objects.requireNonNullElse(options.get("spellings"), "auto")) {
      case "auto" -> builder;
      case "likely" -> builder.withLikelySpellingsOnly();
      case "every" -> builder.withEverySpelling();
      default -> throw options.wrong("spellings", "auto, likely or every");
    };
  }

  private static Typos typos(RequestOptions options, RequestCaps caps) {
    Typos typos =
        options.has("typos") && !"auto".equals(options.get("typos"))
            ? Typos.radius(caps.check(Cap.TYPOS, "typos", options.number("typos", 0, 0)))
            : automaticUpTo(caps.most(Cap.TYPOS));
    typos = options.flag("typosInCodes", false) ? typos.evenInCodes() : typos;
    return typos.withRequiredPrefix(options.number("prefixLength", 0, 0));
  }

  private static Typos automaticUpTo(int most) {
    return switch (most) {
      case 0 -> Typos.NONE;
      case 1 -> Typos.byLength(4, Integer.MAX_VALUE);
      default -> Typos.AUTO;
    };
  }
}
