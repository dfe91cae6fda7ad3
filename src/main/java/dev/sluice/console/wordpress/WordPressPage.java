package dev.sluice.console.wordpress;

import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import dev.sluice.wordpress.DryRunState;
import dev.sluice.wordpress.Rehearsals;
import dev.sluice.wordpress.search.Search;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The form that starts a dry run, and the list of those that have run. */
@Named
@RequestScoped
public class WordPressPage {
    @Inject
    private Rehearsals rehearsals;

    @Inject
    private Visitor visitor;

    private String connection = "";
    private String search = "";
    private String replace = "";
    private String schema = "";
    private String prefix = "";
    private List<String> options = List.of();

    public void start() {
        Search wanted = new Search(
                search,
                replace,
                orNull(schema),
                orNull(prefix),
                options.contains("anyCase"),
                options.contains("guid"),
                options.contains("allTables"),
                options.contains("anyEngine"));
        Pages.attempt(() -> Pages.redirect(DryRunPage.PATH
                + rehearsals.start(visitor.getPerson(), connection, wanted).id()));
    }

    public List<String> getConnections() {
        return rehearsals.connections(visitor.getPerson());
    }

    public List<DryRunState> getJobs() {
        return visitor.isApprover() ? rehearsals.list(visitor.getPerson()) : List.of();
    }

    public String getConnection() {
        return connection;
    }

    public void setConnection(String connection) {
        this.connection = connection;
    }

    public String getSearch() {
        return search;
    }

    public void setSearch(String search) {
        this.search = search;
    }

    public String getReplace() {
        return replace;
    }

    public void setReplace(String replace) {
        this.replace = replace;
    }

    public String getSchema() {
        return schema;
    }

    public void setSchema(String schema) {
        this.schema = schema;
    }

    public String getPrefix() {
        return prefix;
    }

    public void setPrefix(String prefix) {
        this.prefix = prefix;
    }

    public List<String> getOptions() {
        return options;
    }

    public void setOptions(List<String> options) {
        this.options = options;
    }

    private static @Nullable String orNull(String typed) {
        return typed.isBlank() ? null : typed.strip();
    }
}
