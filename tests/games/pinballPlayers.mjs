// Scripted players of pinball, and a referee that watches a whole game. They take the library, so the soak can use them too.

export function pinballWith({ createSimulation, effectsOf, queryInOrder, seededRandom, step }, table) {
  const ballsOf = (world) => queryInOrder(world, [world.components.Radius]);

  /** Each player is made from a source of chance, and gives the flippers' input for a tick. */
  const players = {
    idle: () => () => ({}),

    random(chance) {
      const held = {};
      return () => {
        for (const side of ["left", "right"]) if (chance() < (held[side] ? 0.1 : 0.04)) held[side] = !held[side];
        return { ...held };
      };
    },

    /** It flips when a ball has come to some point along a flipper, another one each time. */
    timed(chance) {
      const [until, aim] = [{}, { left: 35, right: 35 }];
      return (world) => {
        const { Position, Velocity } = world.components;
        const { ticks } = world.stats;
        for (const side of ["left", "right"].filter((each) => !(ticks < until[each] + 6))) {
          const isThere = (ball) => {
            const [x, y] = [Position.x[ball] + 1.5 * Velocity.x[ball], Position.y[ball] + 1.5 * Velocity.y[ball]];
            const [dx, dy] = [side === "left" ? x - 128 : 272 - x, y - 690];
            const [along, above] = [0.883 * dx + 0.469 * dy, 0.469 * dx - 0.883 * dy];
            return above < 24 && above > -5 && along > (Velocity.y[ball] > 4 ? 15 : aim[side]) && along < 68;
          };
          if (ballsOf(world).some(isThere)) [until[side], aim[side]] = [ticks + 9, 30 + 26 * chance()];
        }
        return { left: ticks < until.left, right: ticks < until.right };
      };
    },
  };

  /** Which side of each flipper's line each ball is on, where it is along the flipper. */
  function sidesOf(world) {
    const { Position, Rail, Flipper } = world.components;
    return queryInOrder(world, [Flipper]).flatMap((flipper) =>
      ballsOf(world).flatMap((ball) => {
        const [dx, dy] = [Rail.x2[flipper] - Position.x[flipper], Rail.y2[flipper] - Position.y[flipper]];
        const [x, y] = [Position.x[ball] - Position.x[flipper], Position.y[ball] - Position.y[flipper]];
        const [along, side] = [(x * dx + y * dy) / (dx * dx + dy * dy), (x * dy - y * dx) / Math.hypot(dx, dy)];
        return along > 0 && along < 1 && Math.abs(side) < 60 ? [[`${flipper} ${ball}`, side]] : [];
      }),
    );
  }

  /** Plays until the last ball, or for `mostTicks`. `faults` names whatever must never happen. */
  function play(player, seed, mostTicks = 36_000) {
    const world = createSimulation({ ...table, seed });
    const chance = seededRandom(seed);
    const flip = players[player](chance);
    const [faults, hit, lastMoved] = [[], new Set(), new Map()];
    let [pull, sides, launchedAt, longestBall] = [0, new Map(), 0, 0];
    while (world.stats.outcome !== "lost" && world.stats.ticks < mostTicks) {
      const { Position, Light, Pinball } = world.components;
      const isWaiting = ballsOf(world).some((ball) => Position.x[ball] > 405 && Position.y[ball] > 740);
      pull = pull > 0 ? pull - 1 : isWaiting ? 2 + Math.floor(50 * chance()) : 0;
      const [input, left] = [{ ...flip(world), launch: pull > 0 }, Pinball.balls[world.table]];
      step(world, input);

      const { ticks } = world.stats;
      if (Pinball.balls[world.table] < left)
        [longestBall, launchedAt] = [Math.max(longestBall, ticks - launchedAt), ticks];
      if (effectsOf(world).length > 0)
        for (const part of queryInOrder(world, [Light])) if (Light.hitAt[part] === ticks) hit.add(part);
      for (const ball of ballsOf(world)) {
        const [x, y, last] = [Position.x[ball], Position.y[ball], lastMoved.get(ball)];
        const fault = (what) => faults.push(`${player} ${seed}, tick ${ticks}: ${what} at ${x}, ${y}`);
        if (x < 8.9 || x > 419.1 || y > 790 || (y < 217 && Math.hypot(x - 214, y - 217) > 206)) fault("off the table");
        if (!last || Math.hypot(x - last.x, y - last.y) > 10 || x > 405) lastMoved.set(ball, { x, y, ticks });
        else if (ticks - last.ticks === 300) fault("stuck");
      }
      const now = new Map(sidesOf(world));
      for (const [pair, side] of now) {
        if (Math.abs(side) < 15 || side * sides.get(pair) < 0)
          faults.push(`${player} ${seed}, tick ${ticks}: through a flipper`);
      }
      sides = now;
    }
    const { score, mission } = world.components.Pinball;
    return { world, score: score[world.table], missions: mission[world.table], hit, faults, longestBall };
  }

  const fresh = createSimulation(table);
  const scoring = ["Bumper", "Slingshot", "Target", "Lane", "Spinner", "Orbit", "Saucer", "Ramp"];
  const parts = scoring.flatMap((name) =>
    queryInOrder(fresh, [fresh.components[name]]).filter(
      (part) => name !== "Ramp" || fresh.components.Ramp.scores[part],
    ),
  );
  return { play, parts };
}

/** Plays this many seeded games with each player. */
export function checkGames({ play, parts }, count) {
  const games = (player) => Array.from({ length: count }, (_, i) => play(player, i + 1));
  const [idle, random, timed] = ["idle", "random", "timed"].map(games);
  const mean = (all) => Math.round(all.reduce((sum, { score }) => sum + score, 0) / count);
  const figures = {
    timedScore: mean(timed),
    randomScore: mean(random),
    longestIdleBall: Math.max(...idle.map(({ longestBall }) => longestBall)),
    missions: Math.max(...timed.map(({ missions }) => missions)),
  };
  const faults = [
    ...[...idle, ...random, ...timed].flatMap((game) => game.faults.slice(0, 1)),
    ...parts.filter((part) => !timed.some(({ hit }) => hit.has(part))).map((part) => `part ${part} was never reached`),
    figures.longestIdleBall > 3600 && "a ball took over a minute to drain",
    figures.timedScore < 3 * figures.randomScore && "timing is not three times as good as chance",
  ];
  return { ...figures, faults: faults.filter(Boolean) };
}
