package dev.sluice.wordpress.php;

import static dev.sluice.wordpress.php.Lengths.UTF8_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tool.Json;
import dev.sluice.tool.ToolFailure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these values a {@code ~} stands for NUL. */
class PhpWriterTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a:2:{i:0;s:2:"é";i:1;N;}                                | ["é",null]
            a:2:{i:5;b:1;i:3;d:0.5;}                                | {"5":true,"3":0.5}
            O:3:"Foo":2:{s:6:"~Foo~a";i:1;s:4:"~*~b";E:5:"S:Big";}  | {"__class":"Foo","a":1,"b":{"__enum":"S:Big"}}
            a:2:{i:0;i:9007199254740993;i:1;d:NAN;}                 | ["9007199254740993","NAN"]
            C:3:"Foo":2:{ab}                                        | {"__class":"Foo","__payload":"ab"}
            a:2:{i:0;i:1;i:1;R:2;}                                  | [1,{"__php":"R:2;"}]
            """)
    void readsAsJson(String stored, String json) {
        assertThat(document(stored).json()).hasToString(json);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            N;                                          | {"b":"é","7":[1.5,true],"07":{}} | a:3:{s:1:"b";s:2:"é";i:7;a:2:{i:0;d:1.5;i:1;b:1;}s:2:"07";a:0:{}}
            O:3:"Foo":1:{s:6:"~Foo~a";i:1;}             | {"__class":"Foo","a":2,"5":3}    | O:3:"Foo":2:{s:6:"~Foo~a";i:2;s:1:"5";i:3;}
            a:1:{s:7:"__class";s:1:"A";}                | {"__class":"B"}                  | a:1:{s:7:"__class";s:1:"B";}
            a:2:{s:1:"f";d:1;s:1:"n";i:9007199254740993;} | {"f":2,"n":"9007199254740995"} | a:2:{s:1:"f";d:2;s:1:"n";i:9007199254740995;}
            a:2:{i:0;s:1:"a";i:1;d:INF;}                | ["INF"]                          | a:1:{i:0;d:INF;}
            a:3:{s:1:"m";i:1;i:5;i:2;i:3;i:3;}          | {"3":3,"5":9,"m":1}              | a:3:{s:1:"m";i:1;i:5;i:9;i:3;i:3;}
            a:2:{s:1:"a";i:1;s:1:"b";i:2;}              | {"b":2,"a":1}                    | a:2:{s:1:"b";i:2;s:1:"a";i:1;}
            a:2:{i:0;i:1;i:1;R:2;}                      | [5,{"__php":"R:2;"}]             | a:2:{i:0;i:5;i:1;R:2;}
            """)
    void writesOverTheStoredValue(String stored, String json, String expected) {
        assertThat(write(stored, json)).isEqualTo(expected.replace('~', '\0'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a:2:{i:0;i:1;i:1;R:2;} | [0,1,{"__php":"R:2;"}]  | references
            N;                     | [{"__php":"R:1;"}]      | Pass raw
            N;                     | {"__class":"no good"}   | not a PHP name
            N;                     | {"__base64":"*"}        | base64
            N;                     | ["s:1:\\"long\\";"]     | does not parse
            """)
    void refusesWhatWouldNotUnserializeAsMeant(String stored, String json, String message) {
        assertThatThrownBy(() -> write(stored, json))
                .isInstanceOf(ToolFailure.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesNestingPastTheLimit() {
        assertThatThrownBy(() -> write("N;", "[".repeat(450) + "]".repeat(450))).hasMessageContaining("nested");
    }

    private static String write(String stored, String json) {
        return UTF8_BYTES.text(PhpWriter.serialize(Json.MAPPER.readTree(json), document(stored)));
    }

    private static PhpDocument document(String stored) {
        return PhpDocument.of(UTF8_BYTES.units(stored.replace('~', '\0')), UTF8_BYTES)
                .orElseThrow();
    }
}
