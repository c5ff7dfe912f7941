/** A plan's `action_reason`, in words. That a provider cannot update an attribute is told by the attribute. */
export const ENGINE_REASONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    replace_because_tainted: 'It is tainted.',
    replace_by_request: 'The plan was made with -replace for it.',
    replace_by_triggers: 'Its replace_triggered_by names something that changes.',
    delete_because_no_resource_config: 'It is no longer in the source.',
    delete_because_no_module: 'The module instance around it is gone.',
    delete_because_wrong_repetition: 'Its key does not suit the count or for_each that the block now has, or lacks.',
    delete_because_count_index: 'Its count no longer reaches the index.',
    delete_because_each_key: 'Its for_each no longer has the key.',
    delete_because_enabled_false: 'Its enabled argument is false.',
    delete_because_no_move_target: 'It is moved to an address that the source does not have.',
    read_because_config_unknown: 'It is read during the apply, since an argument is not known yet.',
    read_because_dependency_pending: 'It is read during the apply, since it depends on something that changes.',
    read_because_check_nested: 'It is read again during the apply, for its check block.',
  }),
);
