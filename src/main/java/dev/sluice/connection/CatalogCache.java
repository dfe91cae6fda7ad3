package dev.sluice.connection;

import dev.sluice.catalog.Catalog;
import dev.sluice.config.ConnectionSettings;
import dev.sluice.config.HiddenRule;
import dev.sluice.engine.Engine;
import dev.sluice.guard.Following;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.ToolFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database's catalog as an immutable snapshot, replaced when its fingerprint changes. Readers take no lock. */
final class CatalogCache {
    private static final Logger LOG = Logger.getLogger(CatalogCache.class.getName());
    /** Keeps row estimates fresh, and bounds how long a change that no fingerprint shows can go unseen. */
    private static final long LONGEST_AGE = TimeUnit.MINUTES.toNanos(1);
    /** Checks in the background take at most this share of the time, however large or restless the catalog. */
    private static final int REST_PER_WORK = 20;

    private static final long LONGEST_WAIT_SECONDS = 30;

    /** @param checkedAt when the check began that found it current */
    private record Snapshot(Visibility visibility, String fingerprint, long loadedAt, long checkedAt) {}

    private final ConnectionSettings settings;
    private final Engine engine;
    private final @Nullable CatalogCache primary;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable Snapshot snapshot;
    private volatile long restUntil = System.nanoTime();
    private long failedAt = System.nanoTime();
    private @Nullable ToolFailure failure;

    /** @param primary for a cluster, its connection's own catalog */
    CatalogCache(ConnectionSettings settings, Engine engine, @Nullable CatalogCache primary) {
        this.primary = primary;
        this.settings = settings;
        this.engine = engine;
    }

    /** The last snapshot, which can be a few seconds old. */
    Visibility last() {
        Snapshot last = snapshot;
        return last == null ? confirmed() : last.visibility();
    }

    /** A snapshot that was current at some time after this call began. */
    Visibility confirmed() {
        return update(false);
    }

    /** The same, without trusting the fingerprint. */
    Visibility reloaded() {
        return update(true);
    }

    /** For a timer. It returns at once if a check is under way or none is due. */
    void refresh() {
        long start = System.nanoTime();
        if (start - restUntil < 0 || !lock.tryLock()) {
            return;
        }
        try {
            Snapshot last = snapshot;
            long rested = start + engine.restBetweenChecks().toNanos();
            restUntil = rested;
            check(last != null && start - last.loadedAt() > LONGEST_AGE);
            restUntil = rested + (System.nanoTime() - start) * REST_PER_WORK;
        } catch (ToolFailure logged) {
            // The engine has logged the cause, and the next caller that needs the catalog is told.
        } finally {
            lock.unlock();
        }
    }

    private Visibility update(boolean reload) {
        long asked = System.nanoTime();
        lock();
        try {
            // Callers that queued behind one check share the next, whichever way it goes.
            Snapshot last = snapshot;
            if (last != null && (reload ? last.loadedAt() : last.checkedAt()) - asked > 0) {
                return last.visibility();
            }
            if (failure != null && failedAt - asked > 0) {
                throw failure;
            }
            return check(reload);
        } finally {
            lock.unlock();
        }
    }

    private Visibility check(boolean reload) {
        long start = System.nanoTime();
        Snapshot last = snapshot;
        try {
            // A logical replica can lack the keys and expressions along which hiding spreads.
            List<HiddenRule> inherited = primary == null ? List.of() : Following.spread(primary.last());
            String fingerprint = engine.fingerprint() + inherited;
            Snapshot next = last != null && !reload && last.fingerprint().equals(fingerprint)
                    ? new Snapshot(last.visibility(), fingerprint, last.loadedAt(), start)
                    : new Snapshot(load(last == null ? null : last.visibility(), inherited), fingerprint, start, start);
            snapshot = next;
            return next.visibility();
        } catch (ToolFailure failed) {
            failure = failed;
            failedAt = System.nanoTime();
            throw failed;
        }
    }

    private Visibility load(@Nullable Visibility before, List<HiddenRule> inherited) {
        List<String> schemas = new ArrayList<>(settings.guard().schemas());
        settings.guard().hidden().stream().map(HiddenRule::schema).forEach(schemas::add);
        Catalog catalog = engine.loadCatalog(schemas);
        Visibility visibility = new Visibility(
                catalog,
                engine.dialect(),
                settings.guard()
                        .following(Stream.concat(settings.guard().followed().stream(), inherited.stream())
                                .toList()),
                engine.defaultSchemas(catalog),
                before == null ? Set.of() : before.matchedRules());
        if (!visibility.mistypedRules().isEmpty()
                && (before == null || before.mistypedRules().isEmpty())) {
            LOG.severe(() -> "Connection " + settings.name() + " is closed: no column matches the hidden columns "
                    + visibility.mistypedRules() + ". Correct or remove them.");
        }
        return visibility;
    }

    private void lock() {
        try {
            if (lock.tryLock(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
        throw new ToolFailure(ToolFailure.Code.BUSY, "The database's catalog is still being read. Try again shortly.");
    }
}
