package dev.sluice.change;

import dev.sluice.access.Person;
import dev.sluice.tool.ToolFailure;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import org.jspecify.annotations.Nullable;

/** How many people must approve a change, and who has, while it waits for a second. */
@Embeddable
public class Approvals {
    @Column(name = "approvers")
    private int needed = 1;

    @Column(name = "first_approver")
    private @Nullable String firstName;

    @Column(name = "first_approver_id")
    private @Nullable String firstId;

    @Column(name = "first_approver_subject")
    private @Nullable String firstSubject;

    protected Approvals() {}

    /** A rule that is tightened while a change waits holds for it; one that is loosened does not. */
    void needAtLeast(int approvers) {
        needed = Math.max(needed, approvers);
    }

    /** Null where one approval is all that it takes. */
    @Nullable
    Integer missing() {
        return needed == 1 ? null : firstId == null ? 2 : 1;
    }

    boolean awaitFirstOfTwo() {
        return needed == 2 && firstId == null;
    }

    /** One person may have two accounts, which their subject shows. */
    boolean include(Person person) {
        return person.id().equals(firstId) || (firstSubject != null && firstSubject.equals(person.subject()));
    }

    void beginWith(Person first) {
        firstName = first.name();
        firstId = first.id();
        firstSubject = first.subject();
    }

    void clear() {
        firstName = null;
        firstId = null;
        firstSubject = null;
    }

    @Nullable
    String firstName() {
        return firstName;
    }

    @Nullable
    String firstId() {
        return firstId;
    }

    /** The first approver's terms stand. The second may tighten them, but not add what the first never saw. */
    static Terms joint(Terms first, Terms second) {
        boolean ownWait = !second.longestBlock().equals(Terms.USUAL.longestBlock());
        if ((second.waiver() != null && first.waiver() == null)
                || (ownWait && second.longestBlock().compareTo(first.longestBlock()) > 0)) {
            throw new ToolFailure(
                    ToolFailure.Code.CONFLICT,
                    "Only the first of two approvals can waive the backup or let writers wait longer."
                            + " Approve it as it is, or reject it and have it proposed again.");
        }
        return new Terms(first.waiver(), ownWait ? second.longestBlock() : first.longestBlock());
    }
}
