package dev.sluice.admin;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Guesses from its name whether a column holds personal data. It only suggests: nothing is hidden by it. */
public final class PersonalData {
    private static final Map<String, Pattern> KINDS = new LinkedHashMap<>();

    /** Such a column says something about the value, and is not the value. */
    private static final Pattern ABOUT =
            Pattern.compile("^(is|has)_.*|.*_(at|count|enabled|verified|confirmed|type|status|format)");

    private static final Pattern PEOPLE =
            words("(user|customer|client|employee|member|patient|contact|student|author)s?|staff|people|persons?");

    static {
        KINDS.put("network address", words("ip|ip_?addr(ess)?|mac_address|user_agent"));
        KINDS.put("email address", words("e_?mail(address)?"));
        KINDS.put("phone number", words("(tele|cell)?phone(number)?|mobile|fax|msisdn"));
        KINDS.put(
                "identity number",
                words("ssn|social_security|national_id|passport|tax_?(id|number)|nino|drivers?_licen[cs]e"));
        KINDS.put(
                "payment details",
                words("iban|bic|cvv|cvc|card|credit_?card|(account|routing)_(no|number)|bank_account"));
        KINDS.put("date of birth", words("dob|birth(day|date)?|born"));
        KINDS.put("postal address", words("address(?!_id)|street|zip(code)?|post(al)?_?code|latitude|longitude"));
        KINDS.put("person's name", words("(first|last|full|given|family|middle|maiden|sur)_?name"));
        KINDS.put("pay", words("salary|wage|income|compensation"));
        KINDS.put("sensitive trait", words("gender|sex|ethnicity|religion|diagnosis|nationality|disability"));
    }

    private PersonalData() {}

    /** What it probably holds, in a few words. */
    public static Optional<String> kindOf(String table, String column) {
        String name = snakeCase(column);
        if (name.equals("name") && PEOPLE.matcher(snakeCase(table)).find()) {
            return Optional.of("person's name");
        }
        return KINDS.entrySet().stream()
                .filter(kind -> kind.getValue().matcher(name).find()
                        && !ABOUT.matcher(name).matches())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private static Pattern words(String choices) {
        return Pattern.compile("(?<![a-z])(?:" + choices + ")(?![a-z])");
    }

    private static String snakeCase(String name) {
        StringBuilder snake = new StringBuilder();
        for (int index = 0; index < name.length(); index++) {
            char letter = name.charAt(index);
            if (index > 0 && Character.isUpperCase(letter) && Character.isLowerCase(name.charAt(index - 1))) {
                snake.append('_');
            }
            snake.append(Character.isLetterOrDigit(letter) ? Character.toLowerCase(letter) : '_');
        }
        return snake.toString();
    }
}
