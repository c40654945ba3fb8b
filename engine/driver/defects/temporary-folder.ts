/** A model of `/tmp`, which a build shares with other users. It holds names and owners, and no contents. */
export class TemporaryFolder {
  private readonly owners = new Map<string, 'this user' | 'another user'>();

  /** The names that it draws look random, and are the same for the same `seed`, so that a failure can be shared. */
  constructor(
    private readonly seed: string,
    readonly isFull: boolean,
  ) {}

  /** A number below `limit` that depends on the seed and the key alone: FNV-1a. */
  draw(key: string, limit: number): number {
    let hash = 0x811c9dc5;
    for (const character of `${key} ${this.seed}`) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
    return (hash >>> 8) % limit;
  }

  /** The path that the driver tries for a file, after `attempt` others have been found taken. */
  candidate(key: string, stem: string, extension: string, attempt = 0): string {
    const digits = this.draw(`${attempt} ${key}`, 1 << 24).toString(16);
    return `/tmp/${stem}-${digits.padStart(6, '0')}.${extension}`;
  }

  /** Creates a file under a name that nobody has. */
  reserve(key: string, stem: string, extension: string): string {
    for (let attempt = 0; ; attempt++) {
      const path = this.candidate(key, stem, extension, attempt);
      if (this.owners.has(path)) continue;
      this.owners.set(path, 'this user');
      return path;
    }
  }

  plantLeftover(path: string): void {
    this.owners.set(path, 'another user');
  }

  mayWrite(path: string): boolean {
    return this.owners.get(path) !== 'another user';
  }
}
