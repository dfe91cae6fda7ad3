package dev.sluice.engine;

import dev.sluice.tool.Json;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;

/** The JSON form of each kind of value, exact up to the cell cap and marked as cut past it. */
public final class Cells {
    private static final long LARGEST_SAFE_INTEGER = 1L << 53;
    private static final int DIGITS_ALWAYS_SAFE = 15;
    /** Three bytes become four characters of base64. */
    private static final int CUT_BINARY_BYTES = Caps.CELL_BYTES / 4 * 3;

    private final JsonGenerator json;
    private final int cap;

    public Cells(JsonGenerator json) {
        this(json, Caps.CELL_BYTES);
    }

    private Cells(JsonGenerator json, int cap) {
        this.cap = cap;
        this.json = json;
    }

    public void nothing() {
        json.writeNull();
    }

    public void bool(boolean value) {
        json.writeBoolean(value);
    }

    /** A number where JavaScript can hold it, and otherwise a string. */
    public void integer(long value) {
        if (value >= -LARGEST_SAFE_INTEGER && value <= LARGEST_SAFE_INTEGER) {
            json.writeNumber(value);
        } else {
            json.writeString(Long.toString(value));
        }
    }

    public void integer(String digits) {
        if (digits.length() <= DIGITS_ALWAYS_SAFE) {
            json.writeNumber(Long.parseLong(digits));
            return;
        }
        BigInteger value = new BigInteger(digits);
        if (value.bitLength() < Long.SIZE) {
            integer(value.longValueExact());
        } else {
            json.writeString(value.toString());
        }
    }

    /** A number as the engine printed it. NaN and the infinities, which JSON lacks, become strings. */
    public void floating(String printed) {
        if (Character.isDigit(printed.charAt(printed.length() - 1))) {
            json.writeNumber(printed);
        } else {
            json.writeString(printed);
        }
    }

    public void text(String text) {
        if (text.length() * 3 <= cap) {
            json.writeString(text);
        } else {
            text(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    public void text(byte[] utf8) {
        if (utf8.length > cap) {
            cutText(utf8, utf8.length);
        } else {
            json.writeUTF8String(utf8, 0, utf8.length);
        }
    }

    public void binary(byte[] bytes) {
        if (bytes.length > cap) {
            cutBinary(bytes, bytes.length);
        } else {
            json.writeStartObject();
            json.writeStringProperty("base64", Base64.getEncoder().encodeToString(bytes));
            json.writeEndObject();
        }
    }

    /** Embeds text that the engine vouches is JSON. Only the white space between its tokens goes. */
    public void json(byte[] utf8) {
        if (utf8.length > cap) {
            cutText(utf8, utf8.length);
            return;
        }
        byte[] compact = new byte[utf8.length];
        int length = 0;
        boolean inString = false;
        boolean escaped = false;
        for (byte unit : utf8) {
            if (inString || unit < 0 || unit > ' ') {
                compact[length++] = unit;
            }
            inString ^= unit == '"' && !escaped;
            escaped = unit == '\\' && !escaped;
        }
        json.writeRawValue(new String(compact, 0, length, StandardCharsets.UTF_8));
    }

    /** Embeds text from a column that is meant for JSON but takes anything. */
    public void jsonOrText(byte[] utf8) {
        if (utf8.length <= cap && isJson(utf8)) {
            json(utf8);
        } else {
            text(utf8);
        }
    }

    /** Writes a value as cut, given at least its first {@link Caps#CELL_BYTES} and its whole size. */
    public void cutText(byte[] start, long bytes) {
        int length = Math.min(start.length, Caps.CELL_BYTES);
        while (length < start.length && length > 0 && (start[length] & 0xc0) == 0x80) {
            length--;
        }
        cut(new String(start, 0, length, StandardCharsets.UTF_8), bytes);
    }

    public void cutBinary(byte[] start, long bytes) {
        cut(Base64.getEncoder().encodeToString(Arrays.copyOf(start, CUT_BINARY_BYTES)), bytes);
    }

    /** Writes a list or an object as one cell, so that the cap counts for the whole and not for each value in it. */
    public void nested(Consumer<Cells> value) {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        try (JsonGenerator inner = RowWriter.JSON.createGenerator(ObjectWriteContext.empty(), whole)) {
            value.accept(new Cells(inner, Integer.MAX_VALUE));
        }
        json(whole.toByteArray());
    }

    public void startObject() {
        json.writeStartObject();
    }

    public void field(String name) {
        json.writeName(name);
    }

    public void endObject() {
        json.writeEndObject();
    }

    public void startList() {
        json.writeStartArray();
    }

    public void endList() {
        json.writeEndArray();
    }

    private void cut(String start, long bytes) {
        json.writeStartObject();
        json.writeStringProperty("cut", start);
        json.writeNumberProperty("bytes", bytes);
        json.writeEndObject();
    }

    private static boolean isJson(byte[] utf8) {
        try {
            return !Json.MAPPER
                    .readTree(new String(utf8, StandardCharsets.UTF_8))
                    .isMissingNode();
        } catch (JacksonException notJson) {
            return false;
        }
    }
}
