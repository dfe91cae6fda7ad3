package dev.sluice.wordpress;

import dev.sluice.connection.Connections;
import dev.sluice.tool.Answer;
import dev.sluice.tool.Caller;
import jakarta.ejb.ConcurrencyManagement;
import jakarta.ejb.ConcurrencyManagementType;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/** What an AI client can do with a WordPress site. */
@Singleton
@ConcurrencyManagement(ConcurrencyManagementType.BEAN)
@TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
public class WordPress {
    @Inject
    private Connections connections;

    public Answer siteInfo(Caller caller, String connection, @Nullable String schema) {
        return Answers.of(new Sites(connections.open(caller, connection)).info(schema));
    }

    public Answer option(Caller caller, String connection, OptionPlace place) {
        return Answers.of(new Sites(connections.open(caller, connection)).option(place));
    }
}
