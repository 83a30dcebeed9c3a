/** An action that cannot be done now. The message tells the player why, and nothing has changed. */
export class Refusal extends Error {}
