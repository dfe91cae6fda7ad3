package dev.sluice.store;

import dev.sluice.tool.Json;
import jakarta.persistence.Column;
import jakarta.persistence.MappedSuperclass;

/** A named entry whose settings hold secrets, and are encrypted as one. */
@MappedSuperclass
public abstract class SealedEntry extends NamedEntry {
    @Column(name = "encrypted_settings")
    private String encryptedSettings = "";

    protected SealedEntry() {}

    protected SealedEntry(String name, boolean fromFile) {
        super(name, fromFile);
    }

    protected void seal(Record settings) {
        encryptedSettings = Store.current().secrets().encrypt(Json.MAPPER.writeValueAsString(settings));
    }

    protected <T extends Record> T unseal(Class<T> shape) {
        return Json.MAPPER.readValue(Store.current().secrets().decrypt(encryptedSettings), shape);
    }
}
