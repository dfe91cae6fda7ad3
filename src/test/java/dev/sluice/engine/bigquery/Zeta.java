package dev.sluice.engine.bigquery;

import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.zetasql.AnalyzerOptions;
import com.google.zetasql.LanguageOptions;
import com.google.zetasql.SimpleCatalog;
import com.google.zetasql.StructType;
import com.google.zetasql.Type;
import com.google.zetasql.Value;
import com.google.zetasql.ZetaSQLBuiltinFunctionOptions;
import com.google.zetasql.ZetaSQLOptions.ProductMode;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** ZetaSQL, which is Google's own front end for GoogleSQL, and its types and values in the forms of the REST API. */
final class Zeta {
    static final LanguageOptions LANGUAGE = new LanguageOptions().enableMaximumLanguageFeatures();
    static final AnalyzerOptions OPTIONS = new AnalyzerOptions();
    /** Holds the built-in functions, which are slow to load. Tables come and go under its lock. */
    static final SimpleCatalog CATALOG = new SimpleCatalog("stand-in");

    private static final Map<String, String> LEGACY_NAMES =
            Map.of("INT64", "INTEGER", "FLOAT64", "FLOAT", "BOOL", "BOOLEAN");

    static {
        LANGUAGE.setSupportsAllStatementKinds();
        LANGUAGE.setProductMode(ProductMode.PRODUCT_EXTERNAL);
        LANGUAGE.enableReservableKeyword("QUALIFY");
        OPTIONS.setLanguageOptions(LANGUAGE);
        CATALOG.addZetaSQLFunctions(new ZetaSQLBuiltinFunctionOptions(LANGUAGE));
    }

    private Zeta() {}

    static TableFieldSchema field(String name, Type type) {
        if (type.isArray()) {
            return field(name, type.asArray().getElementType()).setMode("REPEATED");
        }
        TableFieldSchema field = new TableFieldSchema().setName(name).setMode("NULLABLE");
        if (type.isStruct()) {
            List<TableFieldSchema> fields = new ArrayList<>();
            for (StructType.StructField inner : type.asStruct().getFieldList()) {
                fields.add(field(
                        inner.getName().isEmpty() ? "_field_" + (fields.size() + 1) : inner.getName(),
                        inner.getType()));
            }
            return field.setType("RECORD").setFields(fields);
        }
        if (type.isRange()) {
            String element = type.asRange().getElementType().typeName(ProductMode.PRODUCT_EXTERNAL);
            return field.setType("RANGE").setRangeElementType(new TableFieldSchema.RangeElementType().setType(element));
        }
        String standard = type.typeName(ProductMode.PRODUCT_EXTERNAL);
        return field.setType(LEGACY_NAMES.getOrDefault(standard, standard));
    }

    /** ZetaSQL's Java client cannot write the names of fields. */
    static String sql(Type type) {
        if (type.isStruct()) {
            return type.asStruct().getFieldList().stream()
                    .map(field -> "`" + field.getName() + "` " + sql(field.getType()))
                    .collect(Collectors.joining(", ", "STRUCT<", ">"));
        }
        return type.isArray()
                ? "ARRAY<" + sql(type.asArray().getElementType()) + ">"
                : type.typeName(ProductMode.PRODUCT_EXTERNAL);
    }

    /** A row or a struct, with only the fields on some paths if any are given. */
    static Map<String, Object> struct(
            List<String> names, List<Value> values, List<String> paths, boolean microseconds) {
        List<Object> cells = new ArrayList<>();
        for (int index = 0; index < values.size(); index++) {
            String prefix = names.get(index) + ".";
            List<String> inner = paths.stream()
                    .filter(path -> path.startsWith(prefix))
                    .map(path -> path.substring(prefix.length()))
                    .toList();
            if (paths.isEmpty() || paths.contains(names.get(index)) || !inner.isEmpty()) {
                cells.add(Map.of("v", cell(values.get(index), inner, microseconds)));
            }
        }
        return Map.of("f", cells);
    }

    private static Object cell(Value value, List<String> paths, boolean microseconds) {
        if (value.isNull()) {
            return value.getType().isArray() ? List.of() : Data.NULL_STRING;
        }
        return switch (value.getType().getKind()) {
            case TYPE_ARRAY ->
                value.getElementList().stream()
                        .map(element -> Map.of("v", cell(element, paths, microseconds)))
                        .toList();
            case TYPE_STRUCT ->
                struct(
                        value.getType().asStruct().getFieldList().stream()
                                .map(StructType.StructField::getName)
                                .toList(),
                        value.getFieldList(),
                        paths,
                        microseconds);
            case TYPE_INT64 -> "" + value.getInt64Value();
            case TYPE_DOUBLE -> "" + value.getDoubleValue();
            case TYPE_BOOL -> "" + value.getBoolValue();
            case TYPE_STRING -> value.getStringValue();
            case TYPE_BYTES ->
                Base64.getEncoder().encodeToString(value.getBytesValue().toByteArray());
            case TYPE_NUMERIC -> value.getNumericValue().stripTrailingZeros().toPlainString();
            case TYPE_BIGNUMERIC ->
                value.getBigNumericValue().stripTrailingZeros().toPlainString();
            case TYPE_JSON -> value.getJsonValue();
            case TYPE_DATE -> value.getLocalDateValue().toString();
            case TYPE_TIME ->
                DateTimeFormatter.ISO_LOCAL_TIME.format(
                        value.getLocalTimeValue().truncatedTo(ChronoUnit.MICROS));
            case TYPE_DATETIME -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(value.getLocalDateTimeValue());
            // Unless asked, the API gives seconds in floating point, which loses digits.
            case TYPE_TIMESTAMP ->
                microseconds ? "" + value.getTimestampUnixMicros() : "" + value.getTimestampUnixMicros() / 1e6;
            case TYPE_RANGE -> "[" + bound(value.start(), microseconds) + ", " + bound(value.end(), microseconds) + ")";
            default -> throw new IllegalArgumentException("The stand-in cannot send a " + value.getType());
        };
    }

    private static Object bound(Value value, boolean microseconds) {
        return value.isNull() ? "UNBOUNDED" : cell(value, List.of(), microseconds);
    }
}
