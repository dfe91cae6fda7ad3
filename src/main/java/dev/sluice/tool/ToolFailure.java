package dev.sluice.tool;

import jakarta.ejb.ApplicationException;

/**
 * A call that did not succeed, with a message that is safe to show the caller and tells it what to do next. It has
 * no cause and no stack trace, so neither can leave with it.
 */
@ApplicationException(rollback = true)
public final class ToolFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Why the call failed, for the audit trail and for HTTP statuses. */
    public enum Code {
        /** The arguments are malformed or past a limit. */
        INVALID,
        /** The thing named does not exist, or the caller may not know that it does. */
        NOT_FOUND,
        /** The guard or the policy said no. */
        REFUSED,
        /** The thing is no longer in the state that the call needs. */
        CONFLICT,
        /** The database rejected the statement. */
        ENGINE,
        /** The time limit passed and the statement was stopped. */
        TIMEOUT,
        /** Too many calls are running; a retry may work. */
        BUSY,
        /** The database cannot be reached. */
        UNAVAILABLE
    }

    private final Code code;
    private final String message;

    public ToolFailure(Code code, String message) {
        super(message, null, true, false);
        this.code = code;
        this.message = message;
    }

    public static ToolFailure invalid(String message) {
        return new ToolFailure(Code.INVALID, message);
    }

    public static ToolFailure notFound(String message) {
        return new ToolFailure(Code.NOT_FOUND, message);
    }

    public static ToolFailure refused(String message) {
        return new ToolFailure(Code.REFUSED, message);
    }

    public Code code() {
        return code;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
