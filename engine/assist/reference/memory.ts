import { topic, variadic } from './topic.ts';

const VIEWS = 'buffer|accessor|host_accessor|local_accessor';
const FAILURE = 'Without `<T>` it counts bytes. It returns null on failure. Release it with `sycl::free`.';

export const MEMORY = [
  topic(
    'malloc_device',
    'T *malloc_device<T>(size_t count, const queue &target)',
    `Allocates memory on the device. Only kernels may read or write it: the host uses \`memcpy\`, \`copy\` or \`fill\`.\n\n${FAILURE}`,
  ),
  topic(
    'malloc_shared',
    'T *malloc_shared<T>(size_t count, const queue &target)',
    `Allocates memory that moves between the host and the device as each uses it. Wait for a kernel before the host touches what it uses.\n\n${FAILURE}`,
  ),
  topic(
    'malloc_host',
    'T *malloc_host<T>(size_t count, const queue &target)',
    `Allocates host memory that kernels can also reach, usually more slowly than their own.\n\n${FAILURE}`,
  ),
  topic(
    'malloc',
    'T *malloc<T>(size_t count, const queue &target, usm::alloc kind)',
    `Allocates USM of the given kind: \`host\`, \`device\` or \`shared\`.\n\n${FAILURE}`,
  ),
  topic(
    'aligned_alloc_device aligned_alloc_shared aligned_alloc_host',
    'T *$<T>(size_t alignment, size_t count, const queue &target)',
    `Allocates USM at a multiple of \`alignment\` bytes.\n\n${FAILURE}`,
  ),
  topic(
    'free',
    'void free(void *address, const queue &target)',
    'Releases a USM allocation. SYCL does not promise that it waits, so first wait for the commands that use the memory.',
  ),
  topic(
    'usm_allocator',
    'usm_allocator<T, usm::alloc::shared>(const queue &target)',
    'Lets a standard container keep its elements in shared or host USM. Give kernels its `data()` pointer, not the container.',
  ),
  topic(
    'get_pointer_type',
    'usm::alloc get_pointer_type(const void *address, const context &owner)',
    'The kind of USM that an address is in, or `usm::alloc::unknown`.',
  ),
  topic(
    'buffer',
    ['buffer<T, N>(range<N> size)', 'buffer<T, N>(T *hostData, range<N> size)', 'buffer(Container &hostData)'],
    'An array of one to three dimensions that the runtime moves to wherever it is needed. Reach it through accessors.\n\nA buffer owns the host memory that it was given until it is destroyed. Its destructor waits for its commands, then writes the data back.',
  ),
  variadic(
    'accessor',
    [
      'accessor(buffer &data, handler &commands, Tag mode = read_write, property_list properties = {})',
      'accessor(buffer &data, handler &commands, range<N> size, id<N> offset, Tag mode = read_write)',
    ],
    "A kernel's view of a buffer, indexed with `[]`. Its mode tells the runtime what to copy and what to wait for: a command that writes is ordered against every other that uses the buffer.",
  ),
  variadic(
    'host_accessor',
    'host_accessor(buffer &data, Tag mode = read_write)',
    "The host's view of a buffer. Its constructor waits for the commands that it conflicts with, and later ones wait until it is destroyed, so keep it in a small scope.",
  ),
  topic(
    'local_accessor',
    'local_accessor<T, N>(range<N> size, handler &commands)',
    'Fast memory that each work-group has to itself while an `nd_range` kernel runs. It starts uninitialised. Put a `group_barrier` between a write and a read by another work-item.',
  ),
  variadic(
    'buffer.get_access',
    'accessor get_access<Mode = access_mode::read_write>(handler &commands)',
    'Makes an accessor to this buffer for a command group.',
  ),
  variadic(
    'buffer.get_host_access',
    'host_accessor get_host_access(Tag mode = read_write)',
    'Makes a `host_accessor`, waiting for the commands that it conflicts with.',
  ),
  topic(
    'buffer.set_final_data',
    'void set_final_data(Destination destination = nullptr)',
    'Chooses where the contents are copied when the buffer is destroyed. With `nullptr` they are not copied.',
  ),
  topic(
    'buffer.set_write_back',
    'void set_write_back(bool flag = true)',
    'Turns the copy to the host at destruction on or off.',
  ),
  topic(
    'buffer.reinterpret',
    'buffer<U, M> reinterpret<U, M>(range<M> size) const',
    'The same bytes as another type or shape. The total size must stay the same.',
  ),
  topic(`${VIEWS}.get_range`, 'range<N> get_range() const', 'The number of elements in each dimension.'),
  topic(`${VIEWS}.size`, 'size_t size() const', 'The number of elements, over all dimensions.'),
  topic(`${VIEWS}.byte_size`, 'size_t byte_size() const', 'The size in bytes.'),
  topic(
    'accessor|host_accessor.get_offset',
    'id<N> get_offset() const',
    'Where a ranged accessor starts in its buffer. Index 0 of the accessor is that element.',
  ),
  topic(
    'accessor|local_accessor.get_multi_ptr',
    'multi_ptr get_multi_ptr<access::decorated::no>() const',
    "A pointer to the start of the memory. It ignores a ranged accessor's offset.",
  ),
  topic(
    'accessor|host_accessor|local_accessor.get_pointer',
    'get_pointer() const',
    "A pointer to the start of the memory. It ignores a ranged accessor's offset.",
  ),
  topic(
    'read_only',
    'accessor a{data, commands, read_only}',
    'The command only reads the buffer, so it may run beside other readers.',
  ),
  topic(
    'write_only',
    'accessor a{data, commands, write_only}',
    'The command only writes the buffer. The old contents are still kept, unless `no_init` is given too.',
  ),
  topic(
    'read_write',
    'accessor a{data, commands, read_write}',
    'The command reads and writes the buffer. This is the default.',
  ),
  topic(
    'no_init',
    'accessor a{data, commands, write_only, no_init}',
    'The old contents are not needed, which saves copying them. Elements that the command does not write become undefined.',
  ),
  topic('access_mode', 'enum class access_mode', 'How an accessor uses its buffer: `read`, `write` or `read_write`.'),
  topic(
    'multi_ptr',
    'multi_ptr<T, access::address_space, access::decorated>',
    'A pointer whose type says which memory it points into: global, local, private or generic.',
  ),
  topic(
    'span',
    'span<T, Extent>(T *data, size_t count)',
    'A pointer and a length that kernels may use. With a fixed extent, it gives `reduction` an array.',
  ),
  topic(
    'atomic_ref',
    'atomic_ref<T, memory_order, memory_scope, access::address_space = generic_space>(T &value)',
    'Makes operations on an ordinary variable indivisible, among the work-items that the scope covers. While some use it, all that may touch the variable at the same time must.',
  ),
  topic(
    'atomic_ref.fetch_add|fetch_sub|fetch_min|fetch_max|fetch_and|fetch_or|fetch_xor',
    'T $(T operand) const',
    'Combines the variable with `operand` in one indivisible step, and returns the value from **before**.',
  ),
  topic('atomic_ref.load', 'T load() const', 'Reads the variable atomically.'),
  topic('atomic_ref.store', 'void store(T value) const', 'Writes the variable atomically.'),
  topic(
    'atomic_ref.exchange',
    'T exchange(T value) const',
    'Writes the variable and returns its old value, in one step.',
  ),
  topic(
    'atomic_ref.compare_exchange_strong|compare_exchange_weak',
    'bool $(T &expected, T desired) const',
    'If the variable equals `expected`, writes `desired` and returns true. Otherwise it puts the current value in `expected`. The weak form may fail for no reason, so it belongs in a loop.',
  ),
  topic(
    'memory_order',
    'enum class memory_order',
    'What an atomic operation orders besides itself. `relaxed` orders nothing, and suits counters. `acquire`, `release`, `acq_rel` and `seq_cst` also publish other writes.',
  ),
  topic(
    'memory_scope',
    'enum class memory_scope',
    'Among whom an atomic operation or a fence holds: `work_item`, `sub_group`, `work_group`, `device` or `system`.',
  ),
  topic(
    'atomic_fence',
    'void atomic_fence(memory_order order, memory_scope scope)',
    "Orders this work-item's own reads and writes. Unlike a barrier, it waits for nobody.",
  ),
];
