// A filter of system calls that refuses new user namespaces, for a bubblewrap that has no --disable-userns.

/** By Node's name for a processor: the kernel's name for it, and its numbers for two system calls. */
const PROCESSORS: Record<string, { id: number; clone: number; unshare: number }> = {
  x64: { id: 0xc000003e, clone: 56, unshare: 272 },
  arm64: { id: 0xc00000b7, clone: 220, unshare: 97 },
};
const CLONE3 = 435;
const FIRST_X32_CALL = 0x40000000;
const CLONE_NEWUSER = 0x10000000;

const [LOAD, IF_EQUAL, IF_AT_LEAST, IF_ANY_BIT, RETURN] = [0x20, 0x15, 0x35, 0x45, 0x06];
const OFFSET = { call: 0, processor: 4, firstArgument: 16 };
const [ALLOW, ENOSYS] = [0x7fff0000, 0x00050026];

/** Classic BPF, as `bwrap --seccomp` reads it. Undefined on another processor. */
export function userNamespaceFilter(): Buffer | undefined {
  const processor = PROCESSORS[process.arch];
  if (!processor) return undefined;
  // An operation, its operand, and how many steps to skip if it holds, and if it does not.
  const steps = [
    [LOAD, OFFSET.processor],
    [IF_EQUAL, processor.id, 0, 8],
    [LOAD, OFFSET.call],
    [IF_AT_LEAST, FIRST_X32_CALL, 6, 0],
    // A filter cannot see clone3's flags. Without that call, the C library uses clone.
    [IF_EQUAL, CLONE3, 5, 0],
    [IF_EQUAL, processor.clone, 1, 0],
    [IF_EQUAL, processor.unshare, 0, 2],
    [LOAD, OFFSET.firstArgument],
    [IF_ANY_BIT, CLONE_NEWUSER, 1, 0],
    [RETURN, ALLOW],
    [RETURN, ENOSYS],
  ];
  const words = steps.flatMap(([operation, operand, ifSo = 0, ifNot = 0]) => [
    operation | (ifSo << 16) | (ifNot << 24),
    operand,
  ]);
  return Buffer.from(Uint32Array.from(words).buffer);
}
