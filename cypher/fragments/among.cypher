// among(@characters): one of the viewer's characters is in a list of ids, which may be from before a merge.
any(_one IN coalesce(@characters, []) WHERE <<surviving(_one)>> IN ask.knowers)
