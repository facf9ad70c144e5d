// with_endings(@claim): a list of the claim's properties and those of its endings.
([properties(@claim)] + COLLECT { <<endings(_end, @claim)>> RETURN properties(_end) })
