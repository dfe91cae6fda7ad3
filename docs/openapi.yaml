openapi: 3.1.0
info:
  title: Sluice
  version: '1'
  description: >-
    Read and decide on the changes that AI clients propose. `x-role` is the lowest role that may call a route. An
    approver who is limited to connections gets 403 for a step on any other. Fields with no value are left out.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: '{address}/api/v1'
    variables:
      address: {default: 'http://127.0.0.1:8080', description: The address of Sluice with its context root}
security:
  - userToken: []

paths:
  /changes:
    get:
      operationId: listChanges
      x-role: viewer
      summary: List changes, newest first
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/Status'}}
        - {name: connection, in: query, description: A name in any letter case, schema: {type: string}}
        - {name: before, in: query, description: The `next` of the page before, schema: {type: string}}
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/ChangePage'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoUser'}
  /changes/{id}:
    get:
      operationId: getChange
      x-role: viewer
      summary: Read a change and its preview
      parameters:
        - $ref: '#/components/parameters/Id'
      responses:
        '200':
          description: The change.
          content: {application/json: {schema: {$ref: '#/components/schemas/Change'}}}
        '401': {$ref: '#/components/responses/NoUser'}
        '404': {$ref: '#/components/responses/NotFound'}
  /changes/{id}/approve:
    post:
      operationId: approve
      x-role: approver
      summary: Approve a pending change
      description: 403 if the caller's own AI proposed it; 409 if it is no longer pending, or the caller has approved it.
      parameters:
        - $ref: '#/components/parameters/Id'
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/Approval'}}}
      responses:
        '202':
          description: It is applied in the background, or is still pending if it needs a second approver.
          content: {application/json: {schema: {$ref: '#/components/schemas/Change'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoUser'}
        '403': {$ref: '#/components/responses/Refused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /changes/{id}/reject:
    post:
      operationId: reject
      x-role: approver
      summary: Reject a pending change
      parameters:
        - $ref: '#/components/parameters/Id'
      requestBody:
        content: {application/json: {schema: {$ref: '#/components/schemas/Rejection'}}}
      responses:
        '200':
          description: The rejected change.
          content: {application/json: {schema: {$ref: '#/components/schemas/Change'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoUser'}
        '403': {$ref: '#/components/responses/Refused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /changes/{id}/cancel:
    post:
      operationId: cancel
      x-role: approver
      summary: Stop a change that is being applied
      parameters:
        - $ref: '#/components/parameters/Id'
      responses:
        '202':
          description: It stops unless it has committed.
          content: {application/json: {schema: {$ref: '#/components/schemas/Change'}}}
        '401': {$ref: '#/components/responses/NoUser'}
        '403': {$ref: '#/components/responses/Refused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /changes/{id}/undo:
    post:
      operationId: undo
      x-role: approver
      summary: Propose to reverse an applied change
      parameters:
        - $ref: '#/components/parameters/Id'
      responses:
        '201':
          description: A new pending change.
          content: {application/json: {schema: {$ref: '#/components/schemas/Change'}}}
        '401': {$ref: '#/components/responses/NoUser'}
        '403': {$ref: '#/components/responses/Refused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        'default': {$ref: '#/components/responses/Failed'}
  /changes/{id}/restore:
    post:
      operationId: restore
      x-role: approver
      summary: Propose to restore a change's backup as copies
      parameters:
        - $ref: '#/components/parameters/Id'
      responses:
        '201':
          description: A new pending change.
          content: {application/json: {schema: {$ref: '#/components/schemas/Change'}}}
        '401': {$ref: '#/components/responses/NoUser'}
        '403': {$ref: '#/components/responses/Refused'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        'default': {$ref: '#/components/responses/Failed'}
  /changes/{id}/backup:
    get:
      operationId: downloadBackup
      x-role: admin
      summary: Download a change's backup, hidden columns included
      parameters:
        - $ref: '#/components/parameters/Id'
      responses:
        '200':
          description: The backup.
          content: {application/zip: {}}
        '401': {$ref: '#/components/responses/NoUser'}
        '403': {$ref: '#/components/responses/Refused'}
        '404': {$ref: '#/components/responses/NotFound'}
  /audit:
    get:
      operationId: listAudit
      x-role: viewer
      summary: List the audit trail, newest first
      parameters:
        - {name: before, in: query, description: The `next` of the page before, schema: {type: integer, minimum: 1}}
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: One page.
          content: {application/json: {schema: {$ref: '#/components/schemas/AuditPage'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoUser'}
  /metrics:
    get:
      operationId: getMetrics
      x-role: viewer
      summary: Count changes, calls and undelivered notices
      responses:
        '200':
          description: The counts, for all nodes together.
          content: {application/json: {schema: {$ref: '#/components/schemas/Metrics'}}}
        '401': {$ref: '#/components/responses/NoUser'}
  /health:
    get:
      operationId: getHealth
      x-role: anyone
      summary: Tell whether this node should get traffic
      security: []
      responses:
        '200':
          description: The store answers.
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}
        '503':
          description: The store does not answer.
          content: {application/json: {schema: {$ref: '#/components/schemas/Health'}}}

components:
  securitySchemes:
    userToken: {type: http, scheme: bearer, description: A user's token. A client token or an OAuth token gets 401.}
  parameters:
    Id: {name: id, in: path, required: true, schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
  responses:
    Invalid:
      description: A parameter or the body is malformed.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    NoUser:
      description: The request has no user's token.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    Refused:
      description: The user may not do this.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    NotFound:
      description: There is no such change or backup.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    Conflict:
      description: The change is not in the state that the step needs.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    Failed:
      description: The database failed (502), is busy or down (503), or took too long (504).
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
  schemas:
    Status:
      type: string
      enum: [pending, approved, applied, rejected, expired, failed]
    Kind:
      type: string
      enum: [write, sensitive, destructive, unrecognised]
    Change:
      type: object
      additionalProperties: false
      required: [change_id, status, summary, connection, client, kind, submitted_sql, sql, created_at]
      properties:
        change_id: {type: string}
        status: {$ref: '#/components/schemas/Status'}
        summary: {type: string}
        connection: {type: string}
        review_url: {type: string, description: While it is pending}
        expires_at: {type: string, format: date-time, description: While it is pending}
        approvals_missing: {type: integer, description: While it is pending on a connection that needs two approvers}
        reason: {type: string, description: Why it was rejected}
        rows_affected: {type: integer}
        error: {type: string}
        outcome: {const: unknown, description: It failed and may have been committed. Do not simply retry.}
        client: {type: string, description: The AI client with its OAuth user in brackets; or who asked for an undo}
        client_reason: {type: string}
        kind: {$ref: '#/components/schemas/Kind'}
        submitted_sql: {type: string}
        sql: {type: string, description: What runs}
        created_at: {type: string, format: date-time}
        first_approver: {type: string, description: Where two must approve}
        decided_by: {type: string, description: Absent if the connection's level let it run}
        decided_at: {type: string, format: date-time}
        waiver: {type: string, description: Why an admin let it run without a backup}
        progress: {type: string, description: While it is being applied}
        undo_of: {type: string}
        undone_by: {type: string}
        backup:
          type: object
          additionalProperties: false
          properties:
            bytes: {type: integer}
            until: {type: string, format: date-time}
        preview: {$ref: '#/components/schemas/Preview'}
    Preview:
      type: object
      description: What the change was found to do, with hidden columns masked. Only `getChange` gives it.
      additionalProperties: false
      required: [kind, summary, sql, effects, notes, undo]
      properties:
        kind: {$ref: '#/components/schemas/Kind'}
        always_waits: {type: boolean, description: Whether it needs approval at every level}
        summary: {type: string}
        sql: {type: string}
        risk: {type: string}
        rows: {type: integer, description: Without cascades}
        effects: {type: array, items: {$ref: '#/components/schemas/Effect'}}
        notes: {type: array, items: {type: string}}
        backup:
          type: object
          additionalProperties: false
          properties:
            tables: {type: array, items: {$ref: '#/components/schemas/Table'}}
            rows: {type: boolean, description: False if only definitions are saved}
            locked: {type: boolean, description: Whether writers wait for it}
            bytes: {type: integer}
            block_seconds: {type: integer}
            description: {type: string}
        undo:
          type: object
          additionalProperties: false
          properties:
            possible: {type: boolean}
            description: {type: string}
        billed_bytes: {type: integer}
        follows: {type: array, items: {type: object}, description: Columns that are hidden before it runs}
        detail: {description: Whatever else its tool shows}
    Effect:
      type: object
      additionalProperties: false
      required: [table, action, cascade, columns, samples]
      properties:
        table: {$ref: '#/components/schemas/Table'}
        action: {type: string}
        cascade: {type: boolean}
        rows: {type: integer}
        columns:
          type: array
          items:
            type: object
            additionalProperties: false
            properties: {name: {type: string}, key: {type: boolean}, hidden: {type: boolean}}
        samples:
          type: array
          items:
            type: object
            additionalProperties: false
            properties:
              before: {type: array, items: {type: string}}
              after: {type: array, items: {type: string}}
    Table:
      type: object
      additionalProperties: false
      properties: {schema: {type: string}, name: {type: string}}
    ChangePage:
      type: object
      additionalProperties: false
      required: [changes, truncated]
      properties:
        changes: {type: array, items: {$ref: '#/components/schemas/Change'}}
        truncated: {type: boolean}
        next: {type: string, description: Pass it as `before`. Absent on the last page.}
    Approval:
      type: object
      additionalProperties: false
      properties:
        waive_backup: {type: string, maxLength: 2000, description: An admin's reason for running without a backup}
        longest_block_seconds: {type: integer, minimum: 1, default: 60, description: How long the backup may block writers}
    Rejection:
      type: object
      additionalProperties: false
      properties:
        reason: {type: string, maxLength: 2000, description: The AI client reads it}
    AuditPage:
      type: object
      additionalProperties: false
      required: [entries, truncated]
      properties:
        entries: {type: array, items: {$ref: '#/components/schemas/AuditEntry'}}
        truncated: {type: boolean}
        next: {type: integer, description: Pass it as `before`. Absent on the last page.}
    AuditEntry:
      type: object
      additionalProperties: false
      required: [id, at, actor, action, outcome]
      properties:
        id: {type: integer}
        at: {type: string, format: date-time}
        actor:
          type: object
          additionalProperties: false
          properties: {kind: {type: string, enum: [client, user, system]}, name: {type: string}}
        action: {type: string, description: A tool or a step}
        connection: {type: string}
        change_id: {type: string}
        outcome: {type: string, description: '`ok`, the kind of failure, or the status that a change reached'}
        detail: {type: string, description: A call's arguments or a step's summary}
        message: {type: string}
    Metrics:
      type: object
      additionalProperties: false
      required: [changes, calls_today, refusals_today, notices_waiting]
      properties:
        changes:
          type: object
          propertyNames: {$ref: '#/components/schemas/Status'}
          additionalProperties: {type: integer}
        calls_today: {type: integer, description: The calls of AI clients since midnight in UTC}
        refusals_today: {type: integer}
        notices_waiting: {type: integer, description: Webhook notices that are not delivered yet}
    Health:
      type: object
      additionalProperties: false
      required: [status]
      properties:
        status: {type: string, enum: [up, down]}
    Error:
      type: object
      additionalProperties: false
      required: [error]
      properties:
        error: {type: string}
