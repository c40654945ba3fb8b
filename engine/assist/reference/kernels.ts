import { topic, variadic } from './topic.ts';

const TOGETHER = 'Every work-item of the group must reach this same call.';

export const KERNELS = [
  variadic(
    'range',
    [
      'range<1>(size_t size)',
      'range<2>(size_t rows, size_t columns)',
      'range<3>(size_t planes, size_t rows, size_t columns)',
    ],
    'A size in one to three dimensions. The last dimension is the one that is contiguous in memory.',
  ),
  topic('range.size', 'size_t size() const', 'The product of the dimensions.'),
  topic('range|id.get', 'size_t get(int dimension) const', 'The value in one dimension, as `[]` gives it.'),
  variadic(
    'id',
    ['id<1>(size_t index)', 'id<2>(size_t row, size_t column)', 'id<3>(size_t plane, size_t row, size_t column)'],
    'A position in a range. It indexes an accessor, and in one dimension it converts to `size_t`.',
  ),
  topic(
    'item',
    'class item<N>',
    "A work-item's position together with the size of the launch. A kernel over a `range` may take one.",
  ),
  topic(
    'item.get_id',
    ['id<N> get_id() const', 'size_t get_id(int dimension) const'],
    "This work-item's position in the range.",
  ),
  topic('item.get_range', 'range<N> get_range() const', 'The size of the whole launch.'),
  topic(
    'item.get_linear_id',
    'size_t get_linear_id() const',
    'The position as one number, with the last dimension counting fastest.',
  ),
  topic(
    'nd_range',
    'nd_range<N>(range<N> globalSize, range<N> localSize)',
    'A launch divided into work-groups. `globalSize` counts **work-items**, not groups, and `localSize` must divide it in every dimension.',
  ),
  topic(
    'nd_item',
    'class nd_item<N>',
    'What a kernel over an `nd_range` takes: its position in the launch, in its work-group and in its sub-group.',
  ),
  topic(
    'nd_item|h_item.get_global_id',
    ['id<N> get_global_id() const', 'size_t get_global_id(int dimension) const'],
    "This work-item's position in the whole launch: its group's id times the local range, plus its local id.",
  ),
  topic(
    'nd_item.get_global_linear_id',
    'size_t get_global_linear_id() const',
    'The global id as one number, with the last dimension counting fastest.',
  ),
  topic(
    'nd_item|nd_range|h_item.get_global_range',
    'range<N> get_global_range() const',
    'The number of work-items in the whole launch, in each dimension.',
  ),
  topic(
    'nd_item|group|sub_group|h_item.get_local_id',
    'id<N> get_local_id() const',
    "This work-item's position within its group, from 0.",
  ),
  topic(
    'nd_item|group|sub_group.get_local_linear_id',
    'size_t get_local_linear_id() const',
    'The position within the group as one number.',
  ),
  topic(
    'nd_item|nd_range|group|sub_group|h_item.get_local_range',
    'range<N> get_local_range() const',
    'The number of work-items in the group, in each dimension.',
  ),
  topic(
    'group|sub_group.get_local_linear_range',
    'size_t get_local_linear_range() const',
    'The number of work-items in the group.',
  ),
  topic(
    'nd_item.get_group',
    ['group<N> get_group() const', 'size_t get_group(int dimension) const'],
    "The work-group, for barriers and group algorithms. With a dimension, the group's index in it.",
  ),
  topic(
    'group|sub_group.get_group_id',
    'id<N> get_group_id() const',
    "A work-group's position in the launch, or a sub-group's in its work-group.",
  ),
  topic(
    'nd_item|group|sub_group.get_group_linear_id',
    'size_t get_group_linear_id() const',
    "The group's position as one number.",
  ),
  topic(
    'nd_item|nd_range|group|sub_group.get_group_range',
    'range<N> get_group_range() const',
    'The number of work-groups in the launch, or for a sub-group the number of sub-groups in its work-group.',
  ),
  topic('nd_item.get_sub_group', 'sub_group get_sub_group() const', 'The sub-group that this work-item is in.'),
  topic('nd_item.get_nd_range', 'nd_range<N> get_nd_range() const', 'The `nd_range` of the launch.'),
  topic(
    'nd_item.barrier',
    'void barrier() const',
    `The older spelling of \`group_barrier(item.get_group())\`. ${TOGETHER}`,
  ),
  topic(
    'group',
    'class group<N>',
    'A work-group: work-items that share local memory and can wait for each other. Different work-groups cannot wait for each other.',
  ),
  topic(
    'group|sub_group.leader',
    'bool leader() const',
    'True for exactly one work-item of the group, the one with local id 0.',
  ),
  topic(
    'group.parallel_for_work_item',
    'void parallel_for_work_item(Function function) const',
    "In a hierarchical kernel, calls the function with an `h_item` for each of the group's work-items. A barrier follows.",
  ),
  topic(
    'h_item',
    'class h_item<N>',
    'A work-item inside `parallel_for_work_item`, with its global and local position.',
  ),
  topic(
    'sub_group',
    'class sub_group',
    'Part of a work-group that the hardware usually runs together, like a warp or the lanes of a vector. Its work-items can exchange values without local memory. Its size depends on the device.',
  ),
  topic(
    'sub_group.get_max_local_range',
    'range<1> get_max_local_range() const',
    "The size of a full sub-group in this kernel. A work-group's last one may be smaller.",
  ),
  topic(
    'group_barrier',
    'void group_barrier(Group group)',
    `Waits until the whole group has arrived, and makes each work-item's earlier writes visible to the others.\n\n${TOGETHER}`,
  ),
  topic(
    'group_broadcast',
    'T group_broadcast(Group group, T x, size_t from = 0)',
    `Gives every work-item the \`x\` of the one whose local id is \`from\`.\n\n${TOGETHER}`,
  ),
  topic(
    'reduce_over_group',
    'T reduce_over_group(Group group, T x, Operation combine)',
    `Combines the \`x\` of all work-items, and gives each the result.\n\n${TOGETHER}`,
  ),
  topic(
    'inclusive_scan_over_group',
    'T inclusive_scan_over_group(Group group, T x, Operation combine)',
    `Gives each work-item the combination of its own \`x\` and all before it.\n\n${TOGETHER}`,
  ),
  topic(
    'exclusive_scan_over_group',
    'T exclusive_scan_over_group(Group group, T x, Operation combine)',
    `Gives each work-item the combination of the \`x\` of all before it. The first gets the identity.\n\n${TOGETHER}`,
  ),
  topic(
    'any_of_group all_of_group none_of_group',
    'bool $(Group group, bool condition)',
    `A vote: every work-item learns whether the condition holds for any, all or none of them.\n\n${TOGETHER}`,
  ),
  topic(
    'joint_reduce',
    'T joint_reduce(Group group, T *first, T *last, Operation combine)',
    `The group shares the work of combining a range in memory. All must pass the same range.\n\n${TOGETHER}`,
  ),
  topic(
    'joint_inclusive_scan joint_exclusive_scan',
    'T *$(Group group, T *first, T *last, T *result, Operation combine)',
    `The group shares the work of writing the running totals of a range in memory.\n\n${TOGETHER}`,
  ),
  topic(
    'joint_any_of joint_all_of joint_none_of',
    'bool $(Group group, T *first, T *last, Predicate test)',
    `The group shares the work of testing a range in memory.\n\n${TOGETHER}`,
  ),
  topic(
    'select_from_group',
    'T select_from_group(sub_group group, T x, id<1> from)',
    `Gives the \`x\` of the work-item \`from\`, which each work-item chooses for itself.\n\n${TOGETHER}`,
  ),
  topic(
    'shift_group_left',
    'T shift_group_left(sub_group group, T x, unsigned delta = 1)',
    `Gives the \`x\` of the work-item whose id is \`delta\` **higher**. Past the end, the value is unspecified.\n\n${TOGETHER}`,
  ),
  topic(
    'shift_group_right',
    'T shift_group_right(sub_group group, T x, unsigned delta = 1)',
    `Gives the \`x\` of the work-item whose id is \`delta\` **lower**. Before the start, the value is unspecified.\n\n${TOGETHER}`,
  ),
  topic(
    'permute_group_by_xor',
    'T permute_group_by_xor(sub_group group, T x, unsigned mask)',
    `Gives the \`x\` of the work-item whose id is this one's XOR \`mask\`.\n\n${TOGETHER}`,
  ),
  topic(
    'reduction',
    [
      'reduction(T *result, Operation combine)',
      'reduction(buffer<T> result, handler &commands, Operation combine)',
      'reduction(T *result, T identity, Operation combine)',
    ],
    "Passed to `parallel_for`, it combines a value from every work-item without a race. The kernel gets a `reducer` as a further parameter. The result's old value takes part, unless `initialize_to_identity` is given.",
  ),
  topic(
    'reducer reducer.combine',
    'reducer &reducer::combine(const T &value)',
    "Adds a work-item's contribution to a reduction. For `plus`, `+=` does the same. The running total cannot be read.",
  ),
  topic(
    'initialize_to_identity',
    'property::reduction::initialize_to_identity{}',
    "Makes a reduction start from the operation's identity, and ignore the result's old value.",
  ),
  topic(
    'plus multiplies minimum maximum bit_and bit_or bit_xor logical_and logical_or',
    '$<T = void>{}',
    'An operation for reductions and group algorithms. SYCL knows its identity for the built-in types.',
  ),
  topic(
    'known_identity known_identity_v',
    'known_identity_v<Operation, T>',
    'The value that changes nothing under an operation, such as 0 for `plus`.',
  ),
];
