package dev.sluice.catalog;

/** A table or view's full name, spelled as the database stores it. */
public record RelationName(String schema, String name) {
    @Override
    public String toString() {
        return schema + "." + name;
    }
}
