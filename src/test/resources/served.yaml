# The set-up that the integration tests share. Deployed fills in what is in angle brackets.
connections:
  - {name: postgresql, url: "<postgresql>", level: ask, hidden: [orders.card]}
  - {name: mariadb, url: "<mariadb>", level: ask, hidden: [orders.card]}
  - {name: sqlite, url: "<sqlite>", level: ask, hidden: [orders.card]}
  - {name: trusted, url: "<sqlite>", level: full}
  - {name: reports, url: "<sqlite>"}
  - {name: archive, url: "<sqlite>", level: off}
  - name: published
    url: "<sqlite>"
    hidden: [orders.card]
    clusters: [{name: published-copy, url: "<sqlite>"}]
    dataProducts: [{table: orders, description: Every order., cluster: published-copy}]
  - {name: blog, url: "<blog>", level: full}
  - {name: down, url: "postgresql://app:hunter2@127.0.0.1:<closed port>/shop"}
clients:
  - name: assistant
    token: assistant-token-0123456789
    connections: [postgresql, mariadb, sqlite, trusted, reports, archive, down]
  - {name: webmaster, token: webmaster-token-0123456789, connections: [blog]}
  - name: rival
    token: rival-token-0123456789abcd
    connections: [trusted]
  - {name: agent, token: agent-token-0123456789abcd, connections: [published], tools: data-products}
  - {name: analyst, token: analyst-token-0123456789ab, connections: [published], tools: data-products, query: true}
users:
  - {name: dba, role: approver, password: correct hörse battery, token: approver-token-0123456789a}
  - {name: owner, role: admin, password: correct hörse battery}
  - {name: guest, role: viewer, password: correct hörse battery, token: viewer-token-0123456789abc}
