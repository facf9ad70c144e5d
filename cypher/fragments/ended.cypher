// ended(@claim): the viewer has heard that the claim ended.
EXISTS { <<endings(_ending, @claim)>> }
