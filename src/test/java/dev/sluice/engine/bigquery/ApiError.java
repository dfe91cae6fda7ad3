package dev.sluice.engine.bigquery;

import com.google.api.services.bigquery.model.ErrorProto;
import java.util.List;
import java.util.Map;

/** An error as the REST API words it. */
final class ApiError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final int status;
    final String reason;

    ApiError(int status, String reason, String message) {
        super(message);
        this.status = status;
        this.reason = reason;
    }

    static ApiError notFound(String what) {
        return new ApiError(404, "notFound", "Not found: " + what);
    }

    ErrorProto asResult() {
        return new ErrorProto().setReason(reason).setMessage(getMessage());
    }

    Map<String, Object> asBody() {
        Map<String, String> cause = Map.of("domain", "global", "reason", reason, "message", getMessage());
        return Map.of("error", Map.of("code", status, "message", getMessage(), "errors", List.of(cause)));
    }
}
