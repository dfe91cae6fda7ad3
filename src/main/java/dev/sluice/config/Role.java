package dev.sluice.config;

/** What a person may do. Each role includes those before it. */
public enum Role {
    VIEWER,
    APPROVER,
    ADMIN;

    /** A viewer decides nothing, and an admin could lift their own limit. */
    public void requireLimitable() {
        if (this != APPROVER) {
            throw new IllegalArgumentException("only an approver can be limited to connections");
        }
    }
}
