import type { Point } from "../math/rect.ts";
import { exactAgenda } from "./exact/agenda.ts";
import { exactReflection } from "./exact/reflection.ts";
import { labAgenda } from "./lab/agenda.ts";
import { labReflection } from "./lab/reflection.ts";
import type { Rules } from "./settings.ts";
import type { Agenda, Contact } from "./tick.ts";
import type { World } from "./world.ts";

/** All that differs between the two sets of rules. The rules only read the components; the systems write them. */
interface RuleSet {
  /** Finds the tick's contacts. */
  agenda(world: World): Agenda;
  /** The velocity with which the contact's ball leaves. */
  reflect(world: World, contact: Contact): Point;
}

const RULE_SETS: Record<Rules, RuleSet> = {
  lab: { agenda: labAgenda, reflect: labReflection },
  exact: { agenda: exactAgenda, reflect: exactReflection },
};

export const rulesOf = (world: World): RuleSet => (world.settings.rules === "lab" ? RULE_SETS.lab : RULE_SETS.exact);
