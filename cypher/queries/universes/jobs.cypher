// The jobs that are alive. Each keeps a transaction open, which ends with its process.
SHOW TRANSACTIONS YIELD metaData
WHERE metaData.canonry_job IS NOT NULL
RETURN metaData.canonry_job AS job
