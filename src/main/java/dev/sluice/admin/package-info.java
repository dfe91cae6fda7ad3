/**
 * What admins do: set up connections, clients, users and settings. Every EJB method takes the person who asks and checks
 * their role, and every step commits with its audit entry.
 */
@NullMarked
package dev.sluice.admin;

import org.jspecify.annotations.NullMarked;
