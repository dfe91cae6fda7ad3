/**
 * BigQuery, over its REST API. It has no sessions and no transactions: a dry run stands in for the read-only session, a
 * job's id for the commit, and time travel for the backup.
 */
@NullMarked
package dev.sluice.engine.bigquery;

import org.jspecify.annotations.NullMarked;
