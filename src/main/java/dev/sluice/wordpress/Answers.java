package dev.sluice.wordpress;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sluice.change.ChangeView;
import dev.sluice.engine.Caps;
import dev.sluice.tool.Answer;
import dev.sluice.tool.Names;
import dev.sluice.tool.ToolFailure;
import dev.sluice.wordpress.search.Report;
import dev.sluice.wordpress.site.SiteInfo;
import dev.sluice.wordpress.site.StoredValue;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the WordPress tools tell an AI client. It is less than a person sees: no hidden name is in it. */
final class Answers {
    static final String FLUSH_CACHE = "If the site has a persistent object cache (Redis, Memcached), flush it once the"
            + " change is applied (wp cache flush), or the site keeps serving the old values.";

    private static final int MOST_SAMPLES = 20;

    record OptionAnswer(
            String name,
            String table,
            boolean serialized,
            JsonNode value,
            String raw,
            @Nullable String warning) {}

    record Sample(String table, String column, String key, String before, String after) {}

    record DryRunAnswer(
            boolean dryRun,
            String schema,
            String prefix,
            int tablesSearched,
            long rows,
            long replacements,
            Map<String, Long> forms,
            List<Report.TableCount> tables,
            List<Sample> samples,
            List<Report.Skipped> skipped,
            @Nullable List<String> wouldFail,
            List<String> warnings,
            boolean truncated) {}

    record Proposed(
            @JsonUnwrapped ChangeView change,
            @Nullable Long replacements,
            @Nullable List<String> wouldFail,
            @Nullable List<String> warnings,
            String note) {}

    private Answers() {}

    static Answer of(ChangeView change, Optional<Report> report) {
        return Answer.of(new Proposed(
                change,
                report.map(Report::replacements).orElse(null),
                report.map(Report::failures)
                        .filter(failures -> !failures.isEmpty())
                        .orElse(null),
                report.map(found ->
                                found.warnings().stream().limit(MOST_SAMPLES).toList())
                        .filter(warnings -> !warnings.isEmpty())
                        .orElse(null),
                FLUSH_CACHE));
    }

    static Answer of(List<SiteInfo> installs) {
        Answer answer = Answer.of(Map.of("installs", installs));
        if (!fits(answer)) {
            throw ToolFailure.invalid(
                    "There are " + installs.size() + " installs, too many for one answer. Pass a schema.");
        }
        return answer;
    }

    static Answer of(Sites.Option option) {
        StoredValue stored = option.value();
        if (stored.units().length() < Caps.ANSWER_BYTES) {
            Answer answer = Answer.of(new OptionAnswer(
                    stored.name(),
                    option.table().name().name(),
                    stored.document().isPresent(),
                    stored.json(),
                    stored.raw(),
                    stored.isBroken()
                            ? "This looks like serialized PHP but does not parse, so value is the stored text."
                            : null));
            if (fits(answer)) {
                return answer;
            }
        }
        throw ToolFailure.invalid(
                "The option " + Names.quoted(stored.name()) + " is "
                        + stored.units().length()
                        + " bytes long, and as value and raw together would pass the " + (Caps.ANSWER_BYTES >> 10)
                        + " KB of an answer. Read parts of it with run_query and substr(), and change it with wp_search_replace.");
    }

    /** On a network of thousands of tables the lists are cut to fit. The totals never are. */
    static Answer of(Report report) {
        List<String> warnings = new ArrayList<>(report.warnings());
        if (!report.hidden().isEmpty()) {
            warnings.add("What this connection hides was not searched, and will not change.");
        }
        List<Sample> samples = report.samples().stream()
                .limit(MOST_SAMPLES)
                .map(one -> new Sample(
                        one.table(),
                        one.column(),
                        one.key(),
                        one.before().text(),
                        one.after().text()))
                .toList();
        int longest = Math.max(
                warnings.size(),
                Math.max(report.tables().size(), report.skipped().size()));
        for (int kept = longest; ; kept /= 2) {
            Answer answer = Answer.of(new DryRunAnswer(
                    true,
                    report.schema(),
                    report.prefix(),
                    report.tablesSearched(),
                    report.rows(),
                    report.replacements(),
                    report.forms(),
                    report.tables().stream().limit(kept).toList(),
                    samples,
                    report.skipped().stream().limit(kept).toList(),
                    report.failures().isEmpty() ? null : report.failures(),
                    warnings.stream().limit(kept).toList(),
                    kept < longest));
            if (kept == 0 || fits(answer)) {
                return answer;
            }
        }
    }

    private static boolean fits(Answer answer) {
        return answer.blocks().get(0).getBytes(StandardCharsets.UTF_8).length <= Caps.ANSWER_BYTES;
    }
}
