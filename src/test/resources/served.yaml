# The set-up that the integration tests share. Deployed fills in what is in angle brackets.
openid:
  issuer: <issuer>
  clientId: sluice-console
  clientSecret: console-secret
  mcpScope: sluice
  groups:
    - {group: staff, role: viewer}
    - {group: dbas, role: approver}
    - {group: sandboxers, role: approver, connections: [sandbox]}
    - {group: platform, role: admin}
webhooks:
  - {name: hung, url: "<receiver>/hung", format: teams, connections: [watched]}
  - {name: chat, url: "<receiver>/chat", format: slack, connections: [watched], events: [pending]}
  - {name: script, url: "<receiver>/script", format: json, secret: webhook-secret-0123456789ab, connections: [watched]}
connections:
  - {name: postgresql, url: "<postgresql>", level: ask, hidden: [orders.card]}
  - {name: mariadb, url: "<mariadb>", level: ask, hidden: [orders.card]}
  - {name: sqlite, url: "<sqlite>", level: ask, hidden: [orders.card]}
  - {name: trusted, url: "<sqlite>", level: full}
  - {name: ledger, url: "<sqlite>", level: ask, approvers: 2}
  - {name: sandbox, url: "<sqlite>", level: ask, selfApproval: true}
  - {name: watched, url: "<sqlite>", level: ask}
  - {name: reports, url: "<sqlite>"}
  - {name: archive, url: "<sqlite>", level: off}
  - name: published
    url: "<sqlite>"
    hidden: [orders.card]
    clusters: [{name: published-copy, url: "<sqlite>"}]
    dataProducts: [{table: orders, description: Every order., cluster: published-copy}]
  - {name: blog, url: "<blog>", level: full}
  - name: lake
    url: "<bigquery>"
    serviceAccountKeyFile: key.json
    costLimit: 1 GiB
    level: full
    hidden: [users.ssn, users.home.zip, users.cards.pan, events_2024.ip]
    dataProducts: [{table: users}]
  - {name: down, url: "postgresql://app:hunter2@127.0.0.1:<closed port>/shop"}
clients:
  - name: assistant
    token: assistant-token-0123456789
    connections: [postgresql, mariadb, sqlite, trusted, reports, archive, down]
  - {name: webmaster, token: webmaster-token-0123456789, connections: [blog]}
  - name: rival
    token: rival-token-0123456789abcd
    connections: [trusted]
  - {name: Lake User, token: lake-token-0123456789abcde, connections: [lake], query: true}
  - {name: agent, token: agent-token-0123456789abcd, connections: [published], tools: data-products}
  - {name: analyst, token: analyst-token-0123456789ab, connections: [published], tools: data-products, query: true}
  - {name: desk, oauth: {clientIds: [desk-app], groups: [staff]}, connections: [sqlite, sandbox]}
  - {name: helper, token: helper-token-0123456789abc, owner: KIM, connections: [sqlite, ledger, sandbox, watched]}
users:
  - {name: kim, role: approver, token: kim-token-0123456789abcdef, subject: u-kim}
  - {name: lee, role: approver, token: lee-token-0123456789abcdef, connections: [ledger]}
  - {name: dba, role: approver, password: correct hörse battery, token: approver-token-0123456789a}
  - {name: owner, role: admin, password: correct hörse battery, token: owner-token-0123456789abcd}
  - {name: guest, role: viewer, password: correct hörse battery, token: viewer-token-0123456789abc}
