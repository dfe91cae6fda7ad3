package dev.sluice.access;

import dev.sluice.config.Role;
import dev.sluice.store.NamedEntry;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** A person's account. Without a password it cannot use the console; without a token, the API. */
@Entity
@Table(name = "users")
public class UserAccount extends NamedEntry {
    @Enumerated(EnumType.STRING)
    private Role role = Role.VIEWER;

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

    public void usePassword(@Nullable String password) {
        // A new hash ends the person's sessions, which another node's start must not do.
        if (password == null || passwordHash == null || !Passwords.matches(password, passwordHash)) {
            passwordHash = password == null ? null : Passwords.hash(password);
        }
    }

    public void useToken(@Nullable String token) {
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

    Person person() {
        return new Person(id(), name(), role);
    }

    @Nullable
    String passwordHash() {
        return passwordHash;
    }

    @Nullable
    String tokenHash() {
        return tokenHash;
    }
}
