package dev.sluice.access;

import dev.sluice.tool.ToolFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Slows the guessing of passwords on this node. After some failures each try must wait twice as long as the last. One
 * address is stopped sooner than the name as a whole, so that a stranger elsewhere does not readily lock a person out.
 * Names that do not exist are treated alike.
 */
final class SignInThrottle {
    private static final int FREE_FROM_ONE_ADDRESS = 5;
    private static final int FREE_FROM_ALL = 25;
    private static final Duration FIRST_WAIT = Duration.ofSeconds(30);
    private static final int MOST_DOUBLINGS = 5;
    private static final Duration MEMORY = Duration.ofHours(1);

    private record Key(String nameHash, String address) {}

    private record Tries(int count, Instant last) {}

    /** In the order of their last try. */
    private final Map<Key, Tries> tries = new LinkedHashMap<>();

    /** Counts a try as a failure before it is checked, so that tries sent together gain nothing. */
    synchronized void admit(String name, String address, Instant now) {
        forgetBefore(now.minus(MEMORY));
        Key here = key(name, address);
        Key anywhere = key(name, "");
        long seconds =
                Math.max(waitSeconds(here, FREE_FROM_ONE_ADDRESS, now), waitSeconds(anywhere, FREE_FROM_ALL, now));
        if (seconds > 0) {
            throw new ToolFailure(
                    ToolFailure.Code.BUSY,
                    "Too many wrong passwords. Try again in "
                            + (seconds < 120 ? seconds + " seconds." : (seconds / 60 + 1) + " minutes."));
        }
        for (Key key : List.of(here, anywhere)) {
            Tries before = tries.remove(key);
            tries.put(key, new Tries(before == null ? 1 : before.count() + 1, now));
        }
    }

    synchronized void succeeded(String name, String address) {
        tries.remove(key(name, address));
        tries.remove(key(name, ""));
    }

    private long waitSeconds(Key key, int free, Instant now) {
        Tries past = tries.get(key);
        if (past == null || past.count() < free) {
            return 0;
        }
        Duration wait = FIRST_WAIT.multipliedBy(1L << Math.min(past.count() - free, MOST_DOUBLINGS));
        return Duration.between(now, past.last().plus(wait)).toSeconds();
    }

    private void forgetBefore(Instant time) {
        Iterator<Tries> oldest = tries.values().iterator();
        while (oldest.hasNext() && oldest.next().last().isBefore(time)) {
            oldest.remove();
        }
    }

    /** Folds the case as {@code equalsIgnoreCase} does, so that no spelling of a name has tries of its own. */
    private static Key key(String name, String address) {
        StringBuilder folded = new StringBuilder();
        name.strip()
                .codePoints()
                .forEach(letter -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(letter))));
        return new Key(Tokens.hash(folded.toString()), address);
    }
}
