package dev.sluice.access;

import dev.sluice.config.Role;
import dev.sluice.store.NamedEntry;
import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A person's account. Without a password it cannot use the console; without a token, the API. */
@Entity
@Table(name = "users")
public class UserAccount extends NamedEntry {
    @Enumerated(EnumType.STRING)
    private Role role = Role.VIEWER;

    @Column(name = "limit_json")
    private @Nullable String limitJson;

    private @Nullable String subject;

    /** Set on an account that sign-on made. */
    private @Nullable String issuer;

    @Column(name = "password_hash")
    private @Nullable String passwordHash;

    @Column(name = "token_hash")
    private @Nullable String tokenHash;

    protected UserAccount() {}

    public UserAccount(String name, boolean fromFile) {
        super(name, fromFile);
    }

    public void assign(Role role) {
        this.role = role;
    }

    /** Lets an approver decide on these connections alone, or with null on all. */
    public void limitTo(@Nullable Set<String> connectionIds) {
        limitJson = connectionIds == null ? null : Json.MAPPER.writeValueAsString(connectionIds);
    }

    public @Nullable Set<String> limit() {
        return limitJson == null ? null : Set.of(Json.MAPPER.readValue(limitJson, String[].class));
    }

    /** Says who this person is to the OpenID provider. */
    public void linkTo(@Nullable String providersSubject) {
        subject = providersSubject;
    }

    public @Nullable String subject() {
        return subject;
    }

    /** Marks an account whose role comes from the provider's groups at each sign-on. */
    public void madeBy(String provider) {
        issuer = provider;
    }

    public @Nullable String issuer() {
        return issuer;
    }

    public void usePassword(@Nullable String password) {
        requireLocal(password);
        // A new hash ends the person's sessions, which another node's start must not do.
        if (password == null || passwordHash == null || !Passwords.matches(password, passwordHash)) {
            passwordHash = password == null ? null : Passwords.hash(password);
        }
    }

    public void useToken(@Nullable String token) {
        requireLocal(token);
        tokenHash = token == null ? null : Tokens.hash(token);
    }

    public Role role() {
        return role;
    }

    public boolean hasPassword() {
        return passwordHash != null;
    }

    public boolean hasToken() {
        return tokenHash != null;
    }

    public Person person() {
        return new Person(id(), name(), role, role == Role.APPROVER ? limit() : null, subject);
    }

    @Nullable
    String passwordHash() {
        return passwordHash;
    }

    @Nullable
    String tokenHash() {
        return tokenHash;
    }

    /** A secret of its own would go on working after the provider has shut the person out. */
    private void requireLocal(@Nullable String secret) {
        if (secret != null && issuer != null) {
            throw ToolFailure.refused(
                    "This account comes from single sign-on, and can have no password or token. Add a local user for that.");
        }
    }
}
