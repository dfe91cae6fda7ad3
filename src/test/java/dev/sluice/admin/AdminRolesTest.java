package dev.sluice.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.ArchitectureTest;
import dev.sluice.access.Person;
import dev.sluice.config.Role;
import jakarta.ejb.Stateless;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The EJBs are made bare, with nothing injected, so one that did anything before checking the role would fail otherwise. */
class AdminRolesTest {
    /** The transaction behind the others, and what anyone may do to their own account. */
    private static final Set<Class<?>> FOR_EVERY_ROLE = Set.of(AdminLedger.class, OwnAccount.class);

    @ParameterizedTest
    @EnumSource(
            value = Role.class,
            names = {"VIEWER", "APPROVER"})
    void everyMethodOfEveryAdminBeanRefusesALesserRole(Role role) throws ReflectiveOperationException {
        List<Method> methods = ArchitectureTest.PRODUCT.getPackage("dev.sluice.admin").getClasses().stream()
                .filter(type -> type.isAnnotatedWith(Stateless.class) && !FOR_EVERY_ROLE.contains(type.reflect()))
                .flatMap(type -> Stream.of(type.reflect().getDeclaredMethods()))
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .toList();
        assertThat(methods).hasSizeGreaterThan(25);
        for (Method method : methods) {
            Object bean = method.getDeclaringClass().getConstructor().newInstance();
            Object[] arguments = Stream.of(method.getParameterTypes())
                    .map(type -> Array.get(Array.newInstance(type, 1), 0))
                    .toArray();
            arguments[0] = new Person("id", "someone", role);
            assertThatThrownBy(() -> method.invoke(bean, arguments), method.toString())
                    .hasRootCauseMessage("This needs the role admin.");
        }
    }
}
