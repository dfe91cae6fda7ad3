package dev.sluice.change;

import dev.sluice.engine.Preview;
import dev.sluice.tool.Json;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A change's request and its preview, kept apart from the change because they are large and lists need neither. */
@Entity
@Table(name = "change_plans")
public class ChangePlan {
    @Id
    private String id;

    private String request;
    private String preview;

    protected ChangePlan() {}

    ChangePlan(String id, Request request, Preview preview) {
        this.id = id;
        this.request = Json.MAPPER.writeValueAsString(request);
        this.preview = stored(preview);
    }

    Request request() {
        return Json.MAPPER.readValue(request, Request.class);
    }

    Preview preview() {
        return Json.MAPPER.readValue(preview, Preview.class);
    }

    void replace(Preview next) {
        preview = stored(next);
    }

    private static String stored(Preview preview) {
        return Json.MAPPER.writeValueAsString(preview.masked());
    }
}
