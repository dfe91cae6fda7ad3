package dev.sluice.console.admin;

import dev.sluice.admin.GuardAdmin;
import dev.sluice.catalog.RelationName;
import dev.sluice.config.HiddenRule;
import dev.sluice.console.Pages;
import dev.sluice.console.Visitor;
import dev.sluice.guard.Visibility;
import dev.sluice.tool.Json;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A connection's hidden columns: the schema tree, one table's columns or the suggestions, and the rules. */
@Named
@RequestScoped
public class ColumnsPage {
    public record Rule(HiddenRule rule, boolean unmatched) {
        public String key() {
            return Json.MAPPER.writeValueAsString(rule);
        }
    }

    @Inject
    private GuardAdmin guard;

    @Inject
    private ChosenConnection chosen;

    @Inject
    private Visitor visitor;

    private boolean readable;
    private List<SchemaTree.Schema> schemas = List.of();
    private int omitted;
    private @Nullable RelationName table;
    private List<SchemaTree.Leaf> leaves = List.of();
    private List<Rule> rules = List.of();
    private String typed = "";

    @PostConstruct
    void load() {
        List<HiddenRule> hidden = chosen.guardSettings().hidden();
        Optional<Visibility> visibility = chosen.look();
        List<HiddenRule> unmatched = visibility.map(Visibility::unmatchedRules).orElse(List.of());
        rules = hidden.stream()
                .map(rule -> new Rule(rule, unmatched.contains(rule)))
                .toList();
        if (!Pages.exactParameter("table").isEmpty()) {
            table = new RelationName(Pages.exactParameter("schema"), Pages.exactParameter("table"));
        }
        if (visibility.isPresent()) {
            SchemaTree tree = new SchemaTree(visibility.get(), hidden, Pages.parameter("q"));
            readable = true;
            schemas = tree.schemas();
            omitted = tree.omitted();
            leaves = table == null ? tree.suggestions() : tree.columnsOf(table);
        }
    }

    /** Applies only what was ticked or cleared on this page, so it undoes nothing that another admin did meanwhile. */
    public void save() {
        List<HiddenRule> ticked = SchemaTree.posted("hide");
        List<HiddenRule> before = SchemaTree.posted("was");
        change(
                ticked.stream().filter(rule -> !before.contains(rule)).toList(),
                before.stream().filter(rule -> !ticked.contains(rule)).toList());
    }

    public void addRule() {
        Pages.perform(() -> guard.addRule(visitor.getPerson(), chosen.getId(), typed), here(), "The rule is added.");
    }

    public void removeRules() {
        change(List.of(), SchemaTree.posted("rule"));
    }

    public boolean isClosing() {
        return rules.stream().anyMatch(Rule::unmatched);
    }

    public boolean isReadable() {
        return readable;
    }

    public List<SchemaTree.Schema> getSchemas() {
        return schemas;
    }

    public int getOmitted() {
        return omitted;
    }

    public @Nullable RelationName getTable() {
        return table;
    }

    public List<SchemaTree.Leaf> getLeaves() {
        return leaves;
    }

    public List<Rule> getRules() {
        return rules;
    }

    public String getTyped() {
        return typed;
    }

    public void setTyped(String typed) {
        this.typed = typed;
    }

    private void change(List<HiddenRule> added, List<HiddenRule> removed) {
        if (added.isEmpty() && removed.isEmpty()) {
            Pages.showError("Nothing has changed. Tick or clear a box first.");
        } else {
            Pages.perform(
                    () -> guard.changeRules(visitor.getPerson(), chosen.getId(), added, removed), here(), "Saved.");
        }
    }

    private String here() {
        return chosen.tab("columns") + "&q=" + Pages.encoded(Pages.parameter("q"))
                + (table == null
                        ? ""
                        : "&schema=" + Pages.encoded(table.schema()) + "&table=" + Pages.encoded(table.name()));
    }
}
