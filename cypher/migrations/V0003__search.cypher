// What imports and search add. Search reads only derived nodes, so that no commit pays for its indexes.

CREATE CONSTRAINT reading_source IF NOT EXISTS FOR (n:Reading) REQUIRE (n.universe, n.source) IS UNIQUE;

CREATE CONSTRAINT search_bookmark IF NOT EXISTS FOR (n:SearchBookmark) REQUIRE (n.universe, n.reader) IS UNIQUE;
CREATE CONSTRAINT search_entry IF NOT EXISTS FOR (n:SearchEntry) REQUIRE (n.universe, n.uid, n.since) IS UNIQUE;
CREATE INDEX search_entry_digest IF NOT EXISTS FOR (n:SearchEntry) ON (n.universe, n.digest);
CREATE CONSTRAINT embedding_text IF NOT EXISTS FOR (n:Embedding) REQUIRE (n.universe, n.model, n.digest) IS UNIQUE;

// Every query requires a universe and a target, which is far cheaper than filtering the hits.
CREATE FULLTEXT INDEX search_words IF NOT EXISTS FOR (n:SearchEntry) ON EACH [n.universe, n.target, n.words]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};

// An index holds vectors of one length, here the default model's. Others are left out of it, and scanned.
CREATE VECTOR INDEX search_vectors IF NOT EXISTS FOR (n:Embedding) ON n.vector
OPTIONS {indexConfig: {`vector.dimensions`: 384, `vector.similarity_function`: 'cosine'}};
