-- One script for SQLite and PostgreSQL. Times are milliseconds since 1970.

CREATE TABLE installation (
    id                    INTEGER PRIMARY KEY CHECK (id = 1),
    key_check             TEXT,
    started               BOOLEAN NOT NULL,
    rows_returned         INTEGER NOT NULL,
    change_expiry_seconds BIGINT  NOT NULL,
    backup_retention_seconds BIGINT NOT NULL,
    backup_limit_bytes    BIGINT  NOT NULL,
    audit_retention_days  INTEGER NOT NULL,
    settings_from_file    BOOLEAN NOT NULL
);
-- Marked as the file's, so that the first start writes the settings.
INSERT INTO installation VALUES (1, NULL, FALSE, 0, 0, 0, 0, 0, TRUE);

CREATE TABLE connections (
    id            TEXT PRIMARY KEY,
    name          TEXT    NOT NULL UNIQUE,
    from_file     BOOLEAN NOT NULL,
    approvers     INTEGER NOT NULL,
    self_approval BOOLEAN NOT NULL,
    encrypted_url TEXT    NOT NULL,
    encrypted_extras TEXT NOT NULL,
    level         TEXT    NOT NULL,
    guard_json    TEXT    NOT NULL
);

CREATE TABLE clients (
    id         TEXT PRIMARY KEY,
    name       TEXT    NOT NULL UNIQUE,
    from_file  BOOLEAN NOT NULL,
    oauth_json TEXT,
    owner      TEXT,
    tools      TEXT    NOT NULL,
    may_query  BOOLEAN NOT NULL,
    token_hash TEXT    NOT NULL,
    expires_at BIGINT
);

CREATE TABLE client_grants (
    client_id     TEXT NOT NULL REFERENCES clients (id) ON DELETE CASCADE,
    connection_id TEXT NOT NULL REFERENCES connections (id) ON DELETE CASCADE,
    PRIMARY KEY (client_id, connection_id)
);

CREATE TABLE users (
    id            TEXT PRIMARY KEY,
    name          TEXT    NOT NULL UNIQUE,
    from_file     BOOLEAN NOT NULL,
    role          TEXT    NOT NULL,
    limit_json    TEXT,
    subject       TEXT,
    issuer        TEXT,
    password_hash TEXT,
    token_hash    TEXT
);

CREATE TABLE providers (
    id                 TEXT PRIMARY KEY,
    name               TEXT    NOT NULL UNIQUE,
    from_file          BOOLEAN NOT NULL,
    encrypted_settings TEXT    NOT NULL
);

CREATE TABLE webhooks (
    id                 TEXT PRIMARY KEY,
    name               TEXT    NOT NULL UNIQUE,
    from_file          BOOLEAN NOT NULL,
    encrypted_settings TEXT    NOT NULL
);

-- Notices that are still to be sent. No foreign key, so that removing a webhook cannot fail a change's step.
CREATE TABLE deliveries (
    id          ${identity},
    message_id  TEXT    NOT NULL,
    webhook_id  TEXT    NOT NULL,
    notice_json TEXT    NOT NULL,
    tries       INTEGER NOT NULL,
    created_at  BIGINT  NOT NULL,
    due_at      BIGINT  NOT NULL
);
CREATE INDEX deliveries_in_order ON deliveries (webhook_id, id);

-- Changes and audit rows have no foreign keys: the record outlives the clients and connections that it names.
CREATE TABLE changes (
    id               TEXT PRIMARY KEY,
    client_id        TEXT    NOT NULL,
    client_name      TEXT    NOT NULL,
    subject          TEXT    NOT NULL,
    approvers        INTEGER NOT NULL,
    first_approver   TEXT,
    first_approver_id TEXT,
    first_approver_subject TEXT,
    connection_id    TEXT    NOT NULL,
    connection_name  TEXT    NOT NULL,
    target           TEXT    NOT NULL,
    submitted_sql    TEXT    NOT NULL,
    checked_sql      TEXT    NOT NULL,
    summary          TEXT    NOT NULL,
    status           TEXT    NOT NULL,
    created_at       BIGINT  NOT NULL,
    expires_at       BIGINT  NOT NULL,
    decided_at       BIGINT,
    decided_by       TEXT,
    rejection_reason TEXT,
    claimed_until    BIGINT,
    rows_affected    BIGINT,
    error            TEXT,
    outcome_unknown  BOOLEAN NOT NULL,
    client_reason    TEXT,
    fingerprint      TEXT    NOT NULL,
    kind             TEXT    NOT NULL,
    backup_waiver    TEXT,
    longest_block_seconds BIGINT NOT NULL,
    progress         TEXT,
    cancelled_by     TEXT,
    receipt          TEXT,
    undo_of          TEXT,
    undone_by        TEXT,
    backup_bytes     BIGINT  NOT NULL,
    backup_until     BIGINT
);
CREATE INDEX changes_by_status ON changes (status, expires_at);
CREATE INDEX changes_by_client ON changes (client_id, subject, created_at);
CREATE INDEX changes_by_decision ON changes (decided_at);
CREATE INDEX changes_by_status_and_age ON changes (status, created_at);
CREATE INDEX changes_by_age ON changes (created_at);
CREATE INDEX changes_by_backup ON changes (backup_until);

CREATE TABLE change_plans (
    id      TEXT PRIMARY KEY,
    request TEXT NOT NULL,
    preview TEXT NOT NULL
);

CREATE TABLE audit (
    id              ${identity},
    at              BIGINT NOT NULL,
    actor_kind      TEXT   NOT NULL,
    actor_name      TEXT   NOT NULL,
    action          TEXT   NOT NULL,
    connection_name TEXT,
    change_id       TEXT,
    outcome         TEXT   NOT NULL,
    detail          TEXT,
    message         TEXT
);
CREATE INDEX audit_by_age ON audit (at);
CREATE INDEX audit_by_change ON audit (change_id, id) WHERE change_id IS NOT NULL;

-- The calls of AI clients for each day since 1970, in UTC, counted as they are written.
CREATE TABLE audit_days (
    day      BIGINT PRIMARY KEY,
    calls    BIGINT NOT NULL,
    refusals BIGINT NOT NULL
);
