package dev.sluice.access;

import dev.sluice.config.OAuthRule;
import dev.sluice.config.ToolSet;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Caller;
import dev.sluice.tool.Json;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An AI app's account: its token, and the connections granted to it. */
@Entity
@Table(name = "clients")
public class ClientAccount extends NamedEntry {
    @Column(name = "token_hash")
    private String tokenHash = "";

    @ElementCollection(fetch = FetchType.EAGER)
    @CollectionTable(name = "client_grants", joinColumns = @JoinColumn(name = "client_id"))
    @Column(name = "connection_id")
    private Set<String> connectionIds = new HashSet<>();

    @Column(name = "oauth_json")
    private @Nullable String oauthJson;

    private @Nullable String owner;

    @Enumerated(EnumType.STRING)
    private ToolSet tools = ToolSet.ALL;

    @Column(name = "may_query")
    private boolean mayQuery;

    @Column(name = "expires_at")
    private @Nullable Instant expiresAt;

    protected ClientAccount() {}

    public ClientAccount(String name, boolean fromFile) {
        super(name, fromFile);
    }

    public void useToken(String token) {
        tokenHash = Tokens.hash(token);
    }

    /** Leaves it with no token, until it is given one. */
    public void revoke() {
        tokenHash = "";
    }

    public boolean isRevoked() {
        return tokenHash.isEmpty();
    }

    public void expireAt(@Nullable Instant end) {
        expiresAt = end;
    }

    public @Nullable Instant expiresAt() {
        return expiresAt;
    }

    public boolean worksAt(Instant now) {
        return !isRevoked() && (expiresAt == null || now.isBefore(expiresAt));
    }

    public Set<String> connectionIds() {
        return Set.copyOf(connectionIds);
    }

    /** Grants these connections and no others. */
    public void grantOnly(Set<String> ids) {
        connectionIds.retainAll(ids);
        connectionIds.addAll(ids);
    }

    /** Sets its tools. The {@code query} tool reaches every visible table of its connections, published or not. */
    public void offer(ToolSet offered, boolean query) {
        tools = offered;
        mayQuery = query;
    }

    /** Lets access tokens act as this client, or with null stops that. */
    public void admit(@Nullable OAuthRule rule) {
        oauthJson = rule == null ? null : Json.MAPPER.writeValueAsString(rule);
    }

    public @Nullable OAuthRule oauth() {
        return oauthJson == null ? null : Json.MAPPER.readValue(oauthJson, OAuthRule.class);
    }

    /** By name or subject, not by id: the person may not have signed on yet. */
    public void belongTo(@Nullable String person) {
        owner = person;
    }

    public @Nullable String owner() {
        return owner;
    }

    public ToolSet tools() {
        return tools;
    }

    public boolean mayQuery() {
        return mayQuery;
    }

    Caller caller() {
        return new Caller(id(), name(), Set.copyOf(connectionIds), null, tools == ToolSet.DATA_PRODUCTS, mayQuery);
    }

    String tokenHash() {
        return tokenHash;
    }
}
