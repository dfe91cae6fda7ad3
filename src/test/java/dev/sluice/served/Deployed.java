package dev.sluice.served;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.sluice.config.DatabaseUrls;
import dev.sluice.config.EngineKind;
import dev.sluice.engine.bigquery.Lake;
import dev.sluice.engine.bigquery.StandIn;
import dev.sluice.testing.DatabaseServer;
import dev.sluice.testing.IdentityProvider;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.TestDatabase;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.test.spi.LifecycleMethodExecutor;
import org.jboss.arquillian.test.spi.TestRunnerAdaptor;
import org.jboss.arquillian.test.spi.TestRunnerAdaptorBuilder;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * The packaged WAR on a real server, set up by {@code served.yaml}. A test class with
 * {@code @ExtendWith(Deployed.Once.class)} takes it as a parameter. Arquillian's own JUnit extension deploys for each
 * class, which on Payara Micro means a new server, so this drives Arquillian once for the whole run.
 */
public final class Deployed implements AutoCloseable {
    public static final String ASSISTANT = "assistant-token-0123456789";
    public static final String RIVAL = "rival-token-0123456789abcd";
    public static final String APPROVER = "approver-token-0123456789a";
    public static final String VIEWER = "viewer-token-0123456789abc";
    public static final String PASSWORD = "correct hörse battery";

    /** Halves the time that a server takes to start, at the cost of its top speed. */
    static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private final Map<String, Shop> shops = new HashMap<>();
    private final TestDatabase blog = TestDatabase.create(EngineKind.MYSQL);
    private final IdentityProvider provider = new IdentityProvider();
    private final Receiver receiver = new Receiver();
    private final StandIn lake = Lake.holding("canary");
    private final TestRunnerAdaptor arquillian;
    private final Sluice sluice;
    private final Path directory = Files.createTempDirectory(Path.of("target"), "deployed");
    private final TestDatabase store = new TestDatabase(
            DatabaseUrls.sqlite(directory.resolve("home/store.db").toAbsolutePath()));
    private Chromium chromium;

    private Deployed() throws Exception {
        int port = DatabaseServer.freePort();
        sluice = new Sluice("http://127.0.0.1:" + port + "/sluice");
        System.setProperty("test.port", String.valueOf(port));
        System.setProperty("test.managementPort", String.valueOf(DatabaseServer.freePort()));
        System.setProperty(
                "test.jvm",
                QUICK_JVM + " -Dsluice.home=" + directory.resolve("home") + " -Dsluice.config=" + configure(directory));
        if ("wildfly".equals(System.getProperty("arquillian.launch"))) {
            setUpWildFly(directory);
        }
        arquillian = TestRunnerAdaptorBuilder.build();
        arquillian.beforeSuite();
        arquillian.beforeClass(Deployed.class, LifecycleMethodExecutor.NO_OP);
        assertThat(sluice.isHealthy()).as("Sluice is deployed").isTrue();
    }

    @Deployment(testable = false)
    public static WebArchive war() {
        return ShrinkWrap.createFromZipFile(WebArchive.class, new File("target/sluice.war"));
    }

    public Sluice sluice() {
        return sluice;
    }

    public IdentityProvider provider() {
        return provider;
    }

    /** Its store, for a test that cannot wait a day for a deadline. */
    public Path storeFile() {
        return directory.resolve("home/store.db");
    }

    /** What the webhooks call. */
    public Receiver receiver() {
        return receiver;
    }

    /** The database behind one of the connections in {@link Shop#ENGINES}. */
    public Shop shop(String connection) {
        return shops.get(connection);
    }

    /** The database behind the connection {@code blog}. */
    public TestDatabase blog() {
        return blog;
    }

    /** Sluice's own database. */
    public TestDatabase store() {
        return store;
    }

    /** The BigQuery behind the connection {@code lake}. */
    public StandIn lake() {
        return lake;
    }

    /** Opens an address in a browser where nobody is signed in. */
    public Console browse(String url) {
        if (chromium == null) {
            chromium = new Chromium();
        }
        Page page = chromium.newPage();
        page.navigate(url);
        return new Console(page);
    }

    @Override
    public void close() throws Exception {
        if (chromium != null) {
            chromium.close();
        }
        arquillian.afterClass(Deployed.class, LifecycleMethodExecutor.NO_OP);
        arquillian.afterSuite();
        arquillian.shutdown();
        provider.close();
        receiver.close();
        lake.close();
    }

    private Path configure(Path directory) throws IOException {
        String text = Files.readString(Path.of("src/test/resources/served.yaml"));
        Shop.ENGINES.forEach((name, engine) -> shops.put(name, new Shop(engine)));
        for (String name : shops.keySet()) {
            text = text.replace("<" + name + ">", shops.get(name).url());
        }
        text = text.replace("<blog>", blog.urlText());
        text = text.replace("<issuer>", provider.issuer()).replace("<receiver>", receiver.address());
        text = text.replace("<bigquery>", lake.url());
        Files.writeString(directory.resolve("key.json"), lake.key());
        text = text.replace("<closed port>", String.valueOf(DatabaseServer.freePort()));
        return Files.writeString(directory.resolve("sluice.yaml"), text);
    }

    private static void setUpWildFly(Path directory) throws IOException, InterruptedException {
        Path home = Path.of(System.getProperty("wildfly.home"));
        Path log = directory.resolve("setup.log");
        Process setup = new ProcessBuilder(
                        "server-config/wildfly/setup",
                        home.toString(),
                        home.resolveSibling("eclipselink.jar").toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int status = setup.waitFor();
        assertThat(status).as(Files.readString(log)).isZero();
    }

    /** Deploys for the first test that asks. JUnit closes it after the last. */
    public static final class Once implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Deployed.class;
        }

        @Override
        public Deployed resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(Deployed.class);
        }
    }
}
