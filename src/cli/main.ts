#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { RULES, type Rules } from "../sim/settings.ts";
import { excerpt } from "../table/error.ts";
import { COLUMNS, DEFAULT_COLUMNS } from "../tools/common/trace.ts";
import { check } from "./check.ts";
import { newGame } from "./newGame.ts";
import { packagePath } from "./paths.ts";
import { run } from "./run.ts";
import { serve } from "./serve.ts";
import { LIMIT, solve } from "./solve.ts";

const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };

function rulesNamed(text: string): Rules {
  const rules = RULES.find((each) => each === text.trim().toLowerCase());
  if (!rules) throw new InvalidArgumentError(`Allowed choices are ${RULES.join(", ")}.`);
  return rules;
}

const program = new Command("carom")
  .description("Serves the game of balls bouncing among walls, and prints its address.")
  .version(JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version)
  .enablePositionalOptions()
  .option("--port <N>", "port to listen on; 0 takes any free one", wholeNumber(0, 65535), 4173)
  .option("--host <H>", "address to listen on", "127.0.0.1")
  .option("--mine <file>", "play your own collision rule beside the lab's")
  .helpCommand(true)
  .allowExcessArguments()
  .action((options, { args: [word] }: Command) => {
    if (word === undefined) return serve(options);
    const name = excerpt(word);
    throw new Error(
      `there is no command "${name}". To run a table: carom run ${name}. To see a built-in one: carom, then add ?table=${name} to its address`,
    );
  });

program
  .command("new")
  .allowExcessArguments(false)
  .description("Writes a project with a small game, to make your own from.")
  .argument("<folder>", "a new or empty folder")
  .action(newGame);

program
  .command("run")
  .allowExcessArguments(false)
  .description("Runs a table without a page, and prints its snapshot.")
  .argument("<table>", "a file, - for standard input, or a built-in name such as lab3")
  .option("--ticks <N>", "ticks to run (default: 1000, or to the end of a replay)", wholeNumber(0, 1e12))
  .option("--rules <rules>", "lab or exact, instead of the table's", rulesNamed)
  .option("--csv", "print rows of tick,ball,x,y,vx,vy instead")
  .option("--totals", `print rows of ${DEFAULT_COLUMNS.totals} instead`)
  .option("--columns <list>", `for --csv, any of ${COLUMNS.balls}; for --totals, any of ${COLUMNS.totals}`)
  .option("--every <K>", "with --csv or --totals, print every Kth tick", wholeNumber(1, 1e12))
  .option("--mine <file>", "use lab rules, with your own collides and reflect")
  .action(run);

program
  .command("solve")
  .allowExcessArguments(false)
  .description(`Prints a puzzle with the fewest winning walls that it finds. It tries ${LIMIT}.`)
  .argument("<table>", "a file, - for standard input, or a built-in name such as daily")
  .action(solve);

program
  .command("starter")
  .allowExcessArguments(false)
  .description("Prints a commented file in which to write your own collision rule.")
  .action(() => void process.stdout.write(readFileSync(packagePath("assets/rule.js"))));

program
  .command("check")
  .description("Tries a collision rule and explains its mistakes, or marks a whole class's.")
  .argument("<paths...>", "JavaScript files that export collides and reflect, or folders of them")
  .addOption(new Option("--json", "print an array of { file, passed, total, problem }").conflicts("csv"))
  .option("--csv", "print rows of file,passed,total,problem")
  .action(check);

function fail(error: NodeJS.ErrnoException): void {
  // The program reading our output, such as `head`, has closed the pipe. That is not an error.
  if (error.code === "EPIPE") process.exit();
  console.error(`carom: ${error.message}`);
  process.exitCode = 1;
}

process.stdout.on("error", (error) => {
  fail(error);
  process.exit();
});
await program.parseAsync().catch(fail);
