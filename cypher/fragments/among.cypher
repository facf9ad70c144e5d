// among(@characters): the viewer's characters are in a list of ids, which may be from before a merge.
all(_circle IN ask.circles WHERE any(_one IN coalesce(@characters, []) WHERE <<surviving(_one)>> IN _circle))
