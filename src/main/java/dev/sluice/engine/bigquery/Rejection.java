package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.ErrorProto;
import dev.sluice.engine.EngineError;
import dev.sluice.engine.EngineError.Kind;
import dev.sluice.guard.Checked;
import dev.sluice.tool.ToolFailure;
import dev.sluice.tool.ToolFailure.Code;
import java.util.Objects;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** BigQuery's no, to a request or as a job's result. Its words are not yet safe to show. */
final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = Logger.getLogger(Rejection.class.getName());
    private static final Pattern PLACE = Pattern.compile(" ?\\[?at \\[?(\\d{1,7}):(\\d{1,7})]");
    private static final Pattern UNKNOWN_NAME = Pattern.compile(
            "(?:Unrecognized name: |Name |Field name |Column )`?(\\w+)`?(?:$|;| not found| does not| is not)");
    /** It draws on every column of a write's target, hidden or not. */
    private static final Pattern SUGGESTION = Pattern.compile(";? ?Did you mean [^?]*\\?");

    private final String reason;
    private final String words;
    private final boolean inDoubt;
    private final boolean whileRunning;

    /** @param inDoubt whether an earlier try of the same request may have gone through */
    Rejection(String reason, String words, boolean inDoubt) {
        this(reason, words, inDoubt, false);
    }

    private Rejection(String reason, String words, boolean inDoubt, boolean whileRunning) {
        super(words, null, true, false);
        this.reason = reason;
        this.words = words;
        this.inDoubt = inDoubt;
        this.whileRunning = whileRunning;
    }

    static Rejection ofJob(ErrorProto error) {
        String reason = Objects.requireNonNullElse(error.getReason(), "failed");
        return new Rejection(reason, Objects.requireNonNullElse(error.getMessage(), reason), false, true);
    }

    String reason() {
        return reason;
    }

    boolean isInDoubt() {
        return inDoubt;
    }

    boolean isMissing() {
        return reason.equals("notFound");
    }

    boolean isStop() {
        return reason.equals("stopped") || reason.equals("timeout");
    }

    boolean isRateLimit() {
        return reason.equals("rateLimitExceeded") || reason.equals("jobRateLimitExceeded") || reason.equals("http429");
    }

    /** Words it for a client. The statement is the client's, or null if the request was our own. */
    ToolFailure toFailure(@Nullable Checked statement) {
        if (isRateLimit()) {
            return new ToolFailure(Code.BUSY, "BigQuery's rate limit was reached. Try again in a few seconds.");
        }
        return switch (reason) {
            case "quotaExceeded" ->
                new ToolFailure(Code.BUSY, "A BigQuery quota of the project is used up. Tell the user.");
            case "bytesBilledLimitExceeded" ->
                ToolFailure.refused("BigQuery stopped the statement, at no charge, because it would pass the"
                        + " connection's cost limit. Select fewer columns, or filter by the partition column.");
            case "stopped", "timeout" ->
                new ToolFailure(Code.TIMEOUT, "The job was stopped before it finished. Narrow the statement.");
            case "backendError", "internalError", "jobBackendError", "jobInternalError" ->
                new ToolFailure(Code.ENGINE, "The job failed on a fault inside BigQuery. Try again.");
            case "responseTooLarge" ->
                EngineError.of(Kind.TOO_LARGE, reason, words).toFailure(statement, 0);
            default -> {
                if (statement == null) {
                    LOG.warning(() -> "BigQuery refused a request: " + words);
                }
                yield error(statement).toFailure(statement, 0);
            }
        };
    }

    private EngineError error(@Nullable Checked statement) {
        Matcher place = PLACE.matcher(words);
        int position = statement != null && place.find()
                ? position(statement.sql(), Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2)))
                : 0;
        String message = SUGGESTION.matcher(place.replaceAll("")).replaceAll("");
        Matcher unknown = UNKNOWN_NAME.matcher(message);
        return new EngineError(
                whileRunning ? Kind.DATA : Kind.STATEMENT,
                reason,
                message,
                position,
                null,
                unknown.lookingAt() ? unknown.group(1) : null);
    }

    private static int position(String sql, int line, int column) {
        int start = 0;
        for (int passed = 1; passed < line && sql.indexOf('\n', start) >= 0; passed++) {
            start = sql.indexOf('\n', start) + 1;
        }
        return sql.codePointCount(0, start) + column;
    }
}
