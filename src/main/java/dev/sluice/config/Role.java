package dev.sluice.config;

/** What a person may do. Each role includes those before it. */
public enum Role {
    VIEWER,
    APPROVER,
    ADMIN
}
