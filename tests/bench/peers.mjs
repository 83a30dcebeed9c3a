// peers: name -> async (table) => { step(), balls(), free() }.
// Tables are in pixels and pixels per tick; step() is one tick of 1/60 s; mass goes as r squared.
// `scale` is engine length units per pixel. Engines load on first use.

import { FLIP_TICKS } from "./scenes.mjs";

const HZ = 60;
const once = (load) => {
  let loaded;
  return () => (loaded ??= load());
};
const rectangle = (w, scale) => ({
  x: ((w.left + w.right) / 2) * scale,
  y: ((w.top + w.bottom) / 2) * scale,
  hx: ((w.right - w.left) / 2) * scale,
  hy: ((w.bottom - w.top) / 2) * scale,
});
/** From engine units, and engine units per second, to a table's ball. */
const toBall = (p, v, r, scale) => ({ x: p.x / scale, y: p.y / scale, vx: v.x / scale / HZ, vy: v.y / scale / HZ, r });

export const matter =
  ({ scale = 1, restingThresh = 0, slop = 0.05, velocityIterations = 4 } = {}) =>
  async (table) => {
    const { Bodies, Body, Composite, Engine, Resolver } = (await import("matter-js")).default;
    Resolver._restingThresh = restingThresh; // Private and global; 2 px/tick by default.
    const engine = Engine.create({ gravity: { x: 0, y: 0 }, enableSleeping: false, velocityIterations });
    const material = { restitution: 1, friction: 0, frictionStatic: 0, frictionAir: 0, slop };
    const walls = table.walls.map((wall) => {
      const { x, y, hx, hy } = rectangle(wall, scale);
      return Bodies.rectangle(x, y, 2 * hx, 2 * hy, { ...material, isStatic: true });
    });
    const bodies = table.balls.map((b) => {
      const body = Bodies.circle(b.x * scale, b.y * scale, b.r * scale, material); // A polygon of 10 to 26 sides.
      Body.setMass(body, b.r * b.r);
      Body.setInertia(body, Infinity); // After setMass, which rescales the inertia.
      Body.setVelocity(body, { x: b.vx * scale, y: b.vy * scale });
      return body;
    });
    Composite.add(engine.world, [...walls, ...bodies]);
    return {
      step: () => void Engine.update(engine, 1000 / HZ),
      balls: () =>
        bodies.map((body, i) => {
          const v = Body.getVelocity(body); // Per 1/60 s.
          return toBall(body.position, { x: v.x * HZ, y: v.y * HZ }, table.balls[i].r, scale);
        }),
      free: () => Engine.clear(engine),
    };
  };

export const planck =
  ({ continuous = false, bullet = false, scale = 0.1, warmStarting = true } = {}) =>
  async (table) => {
    const { Box, Circle, Settings, World } = await import("planck");
    Settings.velocityThreshold = 0; // Both global.
    Settings.maxTranslation = 1e6;
    const world = new World({
      gravity: { x: 0, y: 0 },
      allowSleep: false,
      continuousPhysics: continuous,
      warmStarting,
    });
    const material = { density: 1, friction: 0, restitution: 1 };
    for (const wall of table.walls) {
      const { x, y, hx, hy } = rectangle(wall, scale);
      world.createBody({ position: { x, y } }).createFixture(new Box(hx, hy), material);
    }
    const bodies = table.balls.map((b) => {
      const body = world.createBody({
        type: "dynamic",
        position: { x: b.x * scale, y: b.y * scale },
        fixedRotation: true,
        bullet,
        linearVelocity: { x: b.vx * scale * HZ, y: b.vy * scale * HZ },
      });
      body.createFixture(new Circle(b.r * scale), material);
      return body;
    });
    return {
      step: () => world.step(1 / HZ, 8, 3),
      balls: () =>
        bodies.map((body, i) => toBall(body.getPosition(), body.getLinearVelocity(), table.balls[i].r, scale)),
      free() {},
    };
  };

const loadRapier = (name) =>
  once(async () => {
    const R = (await import(name)).default;
    await R.init();
    return R;
  });
const rapierBuilds = {
  plain: loadRapier("@dimforge/rapier2d-compat"),
  simd: loadRapier("@dimforge/rapier2d-simd-compat"),
};

export const rapier =
  ({ build = "plain", ccd = false, scale = 0.1, parameters = {} } = {}) =>
  async (table) => {
    const R = await rapierBuilds[build]();
    const world = new R.World({ x: 0, y: 0 });
    Object.assign(world.integrationParameters, { dt: 1 / HZ, ...parameters });
    const elastic = (collider) => collider.setDensity(1).setFriction(0).setRestitution(1);
    for (const wall of table.walls) {
      const { x, y, hx, hy } = rectangle(wall, scale);
      world.createCollider(elastic(R.ColliderDesc.cuboid(hx, hy)).setTranslation(x, y));
    }
    const bodies = table.balls.map((b) => {
      const body = world.createRigidBody(
        R.RigidBodyDesc.dynamic()
          .setTranslation(b.x * scale, b.y * scale)
          .setLinvel(b.vx * scale * HZ, b.vy * scale * HZ)
          .lockRotations()
          .setCanSleep(false)
          .setCcdEnabled(ccd),
      );
      world.createCollider(elastic(R.ColliderDesc.ball(b.r * scale)), body);
      return body;
    });
    return {
      step: () => world.step(),
      balls: () => bodies.map((body, i) => toBall(body.translation(), body.linvel(), table.balls[i].r, scale)),
      free: () => world.free(),
    };
  };

// Under Node this is the SIMD build; a page gets it only when cross-origin isolated.
const loadBox2d = once(async () => (await import("box2d3-wasm")).default());

export const box2d =
  ({ continuous = false, bullet = false, scale = 0.1, subSteps = 4, warmStarting = true, contactTuning } = {}) =>
  async (table) => {
    const B = await loadBox2d();
    const worldDef = B.b2DefaultWorldDef();
    const { gravity, restitution = 1, friction = 0, rails = [] } = table;
    worldDef.gravity.Set((gravity?.x ?? 0) * scale * HZ * HZ, (gravity?.y ?? 0) * scale * HZ * HZ);
    Object.assign(worldDef, { enableContinuous: continuous, maximumLinearSpeed: 1e6 });
    // A pile needs Box2D's own threshold and sleeping to come to rest; a gas must have neither.
    if (!gravity) Object.assign(worldDef, { enableSleep: false, restitutionThreshold: 0 });
    const world = B.b2CreateWorld(worldDef);
    B.b2World_EnableWarmStarting(world, warmStarting);
    if (contactTuning) B.b2World_SetContactTuning(world, ...contactTuning); // Hertz, damping ratio, push-out speed.
    const shapeDef = B.b2DefaultShapeDef();
    shapeDef.density = 1;
    Object.assign(shapeDef.material, { friction, restitution });
    const bodyDef = B.b2DefaultBodyDef();
    for (const wall of table.walls) {
      const { x, y, hx, hy } = rectangle(wall, scale);
      bodyDef.position.Set(x, y);
      const polygon = B.b2MakeBox(hx, hy);
      B.b2CreatePolygonShape(B.b2CreateBody(world, bodyDef), shapeDef, polygon);
      polygon.delete();
    }
    const flippers = rails.flatMap(({ x, y, x2, y2, r, spin }) => {
      bodyDef.position.Set(x * scale, y * scale);
      bodyDef.type = spin ? B.b2BodyType.b2_kinematicBody : B.b2BodyType.b2_staticBody;
      const [body, isPeg] = [B.b2CreateBody(world, bodyDef), x === x2 && y === y2];
      const shape = isPeg ? new B.b2Circle() : new B.b2Capsule();
      (isPeg ? shape.center : shape.center1).Set(0, 0);
      if (!isPeg) shape.center2.Set((x2 - x) * scale, (y2 - y) * scale);
      shape.radius = r * scale;
      (isPeg ? B.b2CreateCircleShape : B.b2CreateCapsuleShape)(body, shapeDef, shape);
      shape.delete();
      return spin ? { body, spin } : [];
    });
    Object.assign(bodyDef, { type: B.b2BodyType.b2_dynamicBody, isBullet: bullet });
    bodyDef.motionLocks.angularZ = friction === 0;
    const circle = new B.b2Circle();
    circle.center.Set(0, 0);
    const bodies = table.balls.map((b) => {
      bodyDef.position.Set(b.x * scale, b.y * scale);
      bodyDef.linearVelocity.Set(b.vx * scale * HZ, b.vy * scale * HZ);
      circle.radius = b.r * scale;
      const body = B.b2CreateBody(world, bodyDef);
      B.b2CreateCircleShape(body, shapeDef, circle);
      return body;
    });
    for (const handle of [worldDef, shapeDef, bodyDef, circle]) handle.delete();
    let ticks = 0;
    return {
      step() {
        if (ticks % FLIP_TICKS === 0) {
          const sign = ticks % (2 * FLIP_TICKS) === 0 ? 1 : -1;
          for (const { body, spin } of flippers) B.b2Body_SetAngularVelocity(body, sign * spin * HZ);
        }
        ticks++;
        B.b2World_Step(world, 1 / HZ, subSteps);
      },
      balls: () =>
        bodies.map((body, i) => {
          const p = B.b2Body_GetPosition(body),
            v = B.b2Body_GetLinearVelocity(body);
          const ball = toBall(p, v, table.balls[i].r, scale);
          p.delete();
          v.delete();
          return ball;
        }),
      free: () => B.b2DestroyWorld(world),
    };
  };

// Rapier 0.21 clamps speed at 400 units/s and has no JS setter for it: this scale puts the clamp at 222 px/tick.
// Predictive contacts cost energy, and more solver iterations did not save any.
const rapierTuned = { scale: 0.03, parameters: { normalizedPredictionDistance: 0, numSolverIterations: 1 } };

// No suffix: no continuous collision. -bullet: continuous collision, with the flag on every ball.
export const peers = {
  matter: matter(),
  planck: planck(),
  "planck-bullet": planck({ continuous: true, bullet: true }),
  rapier: rapier({ ...rapierTuned, parameters: { ...rapierTuned.parameters, maxCcdSubsteps: 0 } }),
  "rapier-bullet": rapier({ ...rapierTuned, ccd: true }),
  "rapier-simd": rapier({ build: "simd", scale: 0.03 }),
  box2d3: box2d({ subSteps: 1 }), // Fastest, and loses no more energy than 4.
  "box2d3-ccd": box2d({ continuous: true }),
  "box2d3-bullet": box2d({ continuous: true, bullet: true }),
};
