package dev.sluice.wordpress;

import dev.sluice.change.ChangeView;
import dev.sluice.change.Proposals;
import dev.sluice.change.Reviews;
import dev.sluice.connection.Connections;
import dev.sluice.tool.Answer;
import dev.sluice.tool.Caller;
import dev.sluice.tool.Json;
import dev.sluice.wordpress.search.Search;
import dev.sluice.wordpress.site.NewValue;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What an AI client can do with a WordPress site. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class WordPress {
    @Inject
    private Connections connections;

    @Inject
    private Proposals proposals;

    @Inject
    private Reviews reviews;

    @Inject
    private DryRuns dryRuns;

    public Answer siteInfo(Caller caller, String connection, @Nullable String schema) {
        return Answers.of(new Sites(connections.open(caller, connection)).info(schema));
    }

    public Answer option(Caller caller, String connection, OptionPlace place) {
        return Answers.of(new Sites(connections.open(caller, connection)).option(place));
    }

    public Answer updateOption(
            Caller caller, String connection, OptionPlace place, NewValue value, @Nullable String reason) {
        JsonNode request = OptionAction.request(connections.open(caller, connection), place, value);
        return Answers.of(proposals.propose(caller, connection, OptionAction.NAME, request, reason), Optional.empty());
    }

    public Answer dryRun(Caller caller, String connection, Search search) {
        return Answers.of(dryRuns.run(connections.open(caller, connection), search));
    }

    public Answer replace(Caller caller, String connection, Search search, @Nullable String reason) {
        ChangeView change =
                proposals.propose(caller, connection, SearchAction.NAME, Json.MAPPER.valueToTree(search), reason);
        return Answers.of(change, SearchAction.reportOf(reviews.preview(change.changeId())));
    }
}
