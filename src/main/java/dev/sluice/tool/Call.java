package dev.sluice.tool;

import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Who is calling, and arguments that have passed their declared checks. */
public final class Call {
    private final Caller caller;
    private final List<Parameter<?>> parameters;
    private final Object[] values;

    /** @throws ToolFailure if an argument is unknown, missing or of the wrong type */
    Call(Caller caller, List<Parameter<?>> parameters, ObjectNode arguments) {
        this.caller = caller;
        this.parameters = parameters;
        for (String name : arguments.propertyNames()) {
            requireDeclared(name);
        }
        values = new Object[parameters.size()];
        for (int index = 0; index < values.length; index++) {
            Parameter<?> parameter = parameters.get(index);
            values[index] = parameter.read(arguments.get(parameter.name()));
        }
    }

    public Caller caller() {
        return caller;
    }

    @SuppressWarnings("unchecked") // The value at a parameter's index was read by that parameter.
    public <T> T get(Parameter<T> parameter) {
        return (T) values[parameters.indexOf(parameter)];
    }

    private void requireDeclared(String name) {
        for (Parameter<?> parameter : parameters) {
            if (parameter.name().equals(name)) {
                return;
            }
        }
        String known = parameters.stream().map(Parameter::name).collect(Collectors.joining(", "));
        throw ToolFailure.invalid("There is no argument " + Names.quoted(name) + ". "
                + (known.isEmpty() ? "Send none." : "The arguments are: " + known + "."));
    }
}
