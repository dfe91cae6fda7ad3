package dev.sluice.wordpress.php;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A serialized value, as the places of its parts in the source. Nothing is converted, so nothing can be lost. */
public sealed interface PhpValue {
    int start();

    int end();

    /** Null, a boolean, a number, a reference, an enum case or an escaped string, told apart by the first letter. */
    record Atom(int start, int end) implements PhpValue {}

    /** A value whose content is as long as it declares. */
    sealed interface Sized extends PhpValue {
        /** Where the digits of the length start. They end two bytes before the content. */
        int lengthStart();

        int from();

        int to();
    }

    /** {@code s:3:"abc";} */
    record Text(int start, int from, int end) implements Sized {
        @Override
        public int lengthStart() {
            return start + 2;
        }

        @Override
        public int to() {
            return end - 2;
        }
    }

    /** {@code C:3:"Foo":3:{abc}}, whose payload is in a format of the class's own. */
    record Custom(int start, String className, int lengthStart, int from, int end) implements Sized {
        @Override
        public int to() {
            return end - 1;
        }
    }

    /** An array, or an object if it has a class. */
    record Members(int start, @Nullable String className, List<Member> members, int end) implements PhpValue {}

    /** The key is an integer or a string. The name of a private or protected property starts with a NUL. */
    record Member(PhpValue key, PhpValue value) {}
}
