package dev.sluice.console.wordpress;

import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import dev.sluice.engine.Preview;
import dev.sluice.wordpress.DryRunState;
import dev.sluice.wordpress.OptionAction;
import dev.sluice.wordpress.Rehearsals;
import dev.sluice.wordpress.SearchAction;
import dev.sluice.wordpress.search.Report;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One dry run: its progress, and then its report. A change's page draws the same report. */
@Named
@RequestScoped
public class DryRunPage {
    static final String PATH = "/console/dry-run?id=";

    private static final Map<String, String> FORMS =
            Map.of("json_escaped", "JSON-escaped", "url_encoded", "URL-encoded");

    @Inject
    private Rehearsals rehearsals;

    @Inject
    private Visitor visitor;

    private @Nullable DryRunState job;
    private @Nullable Report ofChange;

    /** The same throughout a request. Null if this node has forgotten it, or the visitor may not see it. */
    public @Nullable DryRunState getJob() {
        if (job == null && visitor.isApprover()) {
            job = rehearsals.list(visitor.getPerson()).stream()
                    .filter(each -> each.id().equals(Pages.parameter("id")))
                    .findFirst()
                    .orElse(null);
        }
        return job;
    }

    public void cancel() {
        Pages.attempt(() -> {
            rehearsals.cancel(visitor.getPerson(), Pages.parameter("id"));
            Pages.redirect(PATH + Pages.encoded(Pages.parameter("id")));
        });
    }

    /** Null unless the preview is a search and replace's. */
    public @Nullable Report reportOf(@Nullable Preview preview) {
        if (ofChange == null) {
            ofChange =
                    Optional.ofNullable(preview).flatMap(SearchAction::reportOf).orElse(null);
        }
        return ofChange;
    }

    public List<String> differencesOf(Preview preview) {
        return OptionAction.differencesOf(preview);
    }

    public String form(String label) {
        return FORMS.getOrDefault(label, label);
    }

    public String forms(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .map(count -> number(count.getValue()) + " " + form(count.getKey()))
                .collect(Collectors.joining(", "));
    }

    public String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
