package dev.sluice.console;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Words constants and quantities for people. */
@Named
@ApplicationScoped
public class Words {
    private static final List<String> UNITS = List.of("bytes", "KB", "MB", "GB", "TB", "PB");

    public String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    public String bytes(long bytes) {
        int unit = Math.min((63 - Long.numberOfLeadingZeros(Math.max(bytes, 1))) / 10, UNITS.size() - 1);
        return String.format(
                Locale.ROOT, unit == 0 ? "%.0f %s" : "%.1f %s", bytes / Math.pow(1024, unit), UNITS.get(unit));
    }

    public String list(Collection<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    public String inUrl(String text) {
        return Pages.encoded(text);
    }
}
