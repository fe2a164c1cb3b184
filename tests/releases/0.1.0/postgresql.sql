--
-- PostgreSQL database dump
--


-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: vector; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;


--
-- Name: follow_evidence(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.follow_evidence() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO signs_by_scope SELECT v.model, NEW.scope, v.item, v.signs FROM vector_signs v
    WHERE v.model = ANY (ARRAY(SELECT id FROM vector_models))
      AND v.item = (SELECT number FROM items WHERE id = NEW.item) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;


--
-- Name: follow_signs(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.follow_signs() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN
        DELETE FROM signs_by_scope WHERE item = OLD.item AND model = OLD.model;
    ELSE
        INSERT INTO signs_by_scope SELECT NEW.model, e.scope, NEW.item, NEW.signs FROM evidence e
        WHERE e.item = (SELECT id FROM items WHERE number = NEW.item) ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END $$;


--
-- Name: refuse_unless_erasing(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_unless_erasing() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NOT EXISTS (SELECT 1 FROM erasing) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'facts are insert-only';
    END IF;
    RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: absences; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.absences (
    source text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    harvest text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: advice; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.advice (
    item text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: attributions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.attributions (
    source text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: belief_terms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.belief_terms (
    term text NOT NULL COLLATE pg_catalog."C",
    item bigint NOT NULL
);


--
-- Name: bookmarks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bookmarks (
    uri text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    line bigint NOT NULL,
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    cwd text NOT NULL COLLATE pg_catalog."C",
    left_out text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deliveries (
    id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: digests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.digests (
    reader text NOT NULL COLLATE pg_catalog."C",
    stamp text NOT NULL COLLATE pg_catalog."C",
    expires double precision NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: erasing; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.erasing (
    marker bigint NOT NULL
);


--
-- Name: erasures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.erasures (
    kind text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    inside text NOT NULL COLLATE pg_catalog."C",
    length bigint NOT NULL,
    probe bigint NOT NULL,
    tx bigint NOT NULL,
    lifted boolean NOT NULL
);


--
-- Name: evidence; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.evidence (
    id bigint NOT NULL,
    item text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    valid_until double precision,
    kind text COLLATE pg_catalog."C",
    date double precision NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    snapshot bigint NOT NULL,
    line bigint NOT NULL,
    origin text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    confidence double precision NOT NULL,
    passage text COLLATE pg_catalog."C",
    session text NOT NULL COLLATE pg_catalog."C",
    "position" bigint,
    cited boolean NOT NULL,
    person text NOT NULL COLLATE pg_catalog."C",
    is_private boolean NOT NULL,
    context text NOT NULL COLLATE pg_catalog."C",
    quote text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: feedback; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feedback (
    item text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    note text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: file_stamps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.file_stamps (
    uri text NOT NULL COLLATE pg_catalog."C",
    stamp text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: inconsistencies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.inconsistencies (
    id text NOT NULL COLLATE pg_catalog."C",
    belief text NOT NULL COLLATE pg_catalog."C",
    challenger text COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: item_terms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.item_terms (
    item bigint NOT NULL,
    terms text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.items (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    content text NOT NULL COLLATE pg_catalog."C",
    context text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    snapshot bigint NOT NULL,
    harvester text COLLATE pg_catalog."C",
    attempts bigint DEFAULT 0 NOT NULL,
    error text COLLATE pg_catalog."C"
);


--
-- Name: judgements; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.judgements (
    question text NOT NULL COLLATE pg_catalog."C",
    first text NOT NULL COLLATE pg_catalog."C",
    second text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: labels; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.labels (
    evidence bigint NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: links; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.links (
    first text NOT NULL COLLATE pg_catalog."C",
    second text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: model_calls; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.model_calls (
    at double precision NOT NULL,
    person text NOT NULL COLLATE pg_catalog."C",
    dollars double precision
);


--
-- Name: model_claims; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.model_claims (
    source text NOT NULL COLLATE pg_catalog."C",
    passage text NOT NULL COLLATE pg_catalog."C",
    content text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    subjects text NOT NULL COLLATE pg_catalog."C",
    valid_until double precision,
    quote text NOT NULL COLLATE pg_catalog."C",
    replaces text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: model_readings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.model_readings (
    passage text NOT NULL COLLATE pg_catalog."C",
    is_read boolean NOT NULL,
    attempts bigint NOT NULL
);


--
-- Name: moves; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.moves (
    evidence bigint NOT NULL,
    tx bigint NOT NULL,
    snapshot bigint NOT NULL,
    line bigint NOT NULL,
    passage text COLLATE pg_catalog."C"
);


--
-- Name: particles_format; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.particles_format (
    version integer
);


--
-- Name: project_aliases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.project_aliases (
    project text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    remote text NOT NULL COLLATE pg_catalog."C",
    folder text NOT NULL COLLATE pg_catalog."C",
    worktree text NOT NULL COLLATE pg_catalog."C",
    born text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: projects; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.projects (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: refresh_turns; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.refresh_turns (
    source text NOT NULL COLLATE pg_catalog."C",
    round bigint NOT NULL
);


--
-- Name: rulings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.rulings (
    first text NOT NULL COLLATE pg_catalog."C",
    second text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    verdict text NOT NULL COLLATE pg_catalog."C",
    until double precision
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    tx bigint NOT NULL,
    summary text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: shares; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.shares (
    item text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: sightings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sightings (
    item text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    place text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: signs_by_scope; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.signs_by_scope (
    model bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    item bigint NOT NULL,
    signs bit varying NOT NULL
);


--
-- Name: snapshots; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.snapshots (
    id bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    checksum text NOT NULL COLLATE pg_catalog."C",
    first_line bigint NOT NULL,
    last_line bigint NOT NULL,
    date double precision NOT NULL,
    details text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: source_names; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.source_names (
    name text NOT NULL COLLATE pg_catalog."C",
    relation text NOT NULL COLLATE pg_catalog."C",
    snapshot bigint NOT NULL,
    tx bigint NOT NULL
);


--
-- Name: sources; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sources (
    id text NOT NULL COLLATE pg_catalog."C",
    uri text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    client text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: status_changes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.status_changes (
    evidence bigint NOT NULL,
    tx bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    successor text COLLATE pg_catalog."C"
);


--
-- Name: term_counts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.term_counts (
    term text NOT NULL COLLATE pg_catalog."C",
    holders bigint NOT NULL
);


--
-- Name: timeline; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.timeline (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    alias text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    snapshot bigint NOT NULL,
    line bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    date double precision NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    call text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    command text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    files text NOT NULL COLLATE pg_catalog."C",
    errors text NOT NULL COLLATE pg_catalog."C",
    started text NOT NULL COLLATE pg_catalog."C",
    passage text COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    is_copy boolean NOT NULL
);


--
-- Name: token_use; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.token_use (
    token text NOT NULL,
    minute bigint NOT NULL,
    requests bigint NOT NULL
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    id text NOT NULL,
    hash text NOT NULL,
    person text NOT NULL,
    may_write boolean NOT NULL,
    projects text[],
    created double precision NOT NULL,
    revoked double precision
);


--
-- Name: traces; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.traces (
    scope text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    head text NOT NULL COLLATE pg_catalog."C",
    place text NOT NULL COLLATE pg_catalog."C",
    successor text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: tracking; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tracking (
    source text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    mutability text NOT NULL COLLATE pg_catalog."C",
    fetch_policy text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: transactions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.transactions (
    id bigint NOT NULL,
    at double precision NOT NULL,
    actor text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    person text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: undoings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.undoings (
    undone bigint NOT NULL,
    tx bigint NOT NULL
);


--
-- Name: unlearnt; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.unlearnt (
    scope text NOT NULL COLLATE pg_catalog."C",
    session text NOT NULL COLLATE pg_catalog."C",
    since double precision NOT NULL
);


--
-- Name: unreconciled; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.unreconciled (
    item text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    is_new boolean NOT NULL
);


--
-- Name: validations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.validations (
    file text NOT NULL COLLATE pg_catalog."C",
    entry text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: vector_models; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.vector_models (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: vector_models_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.vector_models ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.vector_models_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: vector_signs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.vector_signs (
    model bigint NOT NULL,
    item bigint NOT NULL,
    signs bit varying NOT NULL
);


--
-- Name: vectors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.vectors (
    model bigint NOT NULL,
    item bigint NOT NULL,
    vector bytea NOT NULL
);


--
-- Name: widenings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.widenings (
    target text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    widened boolean NOT NULL
);


--
-- Name: withdrawals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.withdrawals (
    entry text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    withdrawn boolean NOT NULL
);


--
-- Data for Name: absences; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.absences (source, tx, state, harvest) FROM stdin;
s-be12fc842ef6be95	1798232588279137	missed	1798232588243107438-25465.boundary.json
s-be12fc842ef6be95	1798232588785255	gone	1798232588760316984-25484.boundary.json
\.


--
-- Data for Name: advice; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.advice (item, text) FROM stdin;
p-f4be079efae2e1f9	never edit generated files by hand. rules
p-5168a3493bf359ae	from now on, always run the linter before committing. 
p-15ee87c1086fba27	from now on, always deploy on fridays. 
p-4b4aa0ee6452a4af	from now on, always spell out numbers in titles. 
p-cc611255a0d89b02	always sign commits. 
p-ab2e8dc77ee4b936	prefer short commit subjects. 
p-e588989039988440	search runs on one node. 
\.


--
-- Data for Name: attributions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.attributions (source, scope, tx) FROM stdin;
s-96a116db9f95bf4e	j-28f8cf2f37b96ca0	1798232586628560
s-25e638ff80958155	j-28f8cf2f37b96ca0	1798232586632566
s-5758432c5372e468	j-28f8cf2f37b96ca0	1798232587466950
s-be12fc842ef6be95	j-28f8cf2f37b96ca0	1798232587487198
s-d982516281c69f71	j-28f8cf2f37b96ca0	1798232587488470
s-9d8588f86e2e8c13	j-28f8cf2f37b96ca0	1798232587921887
s-205cc0c044334a5c	j-28f8cf2f37b96ca0	1798232588274100
s-cf78607fd01da478	j-28f8cf2f37b96ca0	1798232588780183
s-893bb36513800989	j-18e39d70574a6022	1798232589138020
s-44a3913b1f9aad43	global	1798232589422058
s-54ce2954cc2b5cdc	global	1798232589615252
s-dec1266515d0ee87	global	1798232589789870
s-b2dcbca779afdbe4	global	1798232589928978
s-5e7e98d5907b803a	global	1798232590865089
s-7c113b82e7d30b81	global	1798232591030413
s-2c76a6966aeda8cf	global	1798232591172167
s-6cf1b1413dbba9ab	global	1798232591322742
s-7d8f582c9fdd97c3	global	1798232591340184
s-3675d35eb86a084b	global	1798232591606959
s-5a30d8119c2eeea3	global	1798232591792220
s-2df59a01021f37a5	j-28f8cf2f37b96ca0	1798232592230854
s-ab93484caec6ba71	j-28f8cf2f37b96ca0	1798232592371541
s-f73e6f171b370870	j-28f8cf2f37b96ca0	1798232592402995
s-732439ea41734787	j-28f8cf2f37b96ca0	1798232592831018
s-f38084bea5255fdf	j-28f8cf2f37b96ca0	1798232592844972
s-794185e7d67a3c72	unbound	1798232592924794
s-aee8f7f75a90e30f	unbound	1798232592936663
\.


--
-- Data for Name: belief_terms; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.belief_terms (term, item) FROM stdin;
file	2
edit	2
hand	2
rule	2
generat	2
never	2
mail	4
hour	4
everi	4
drain	4
queue	4
now	6
commit	6
alway	6
run	6
linter	6
valu	12
total	12
src	12
valueerror	12
cent	12
chang	12
pytest	12
src/calc.py	12
pass	12
py	12
q	12
error	12
calc	12
fail	12
expir	14
cart	14
day	14
src	16
src/prices.py	16
py	16
load	16
price	16
币结	20
民	20
订	20
币	20
用	20
单	20
结	20
民币	20
结算	20
人	20
订单	20
算	20
用人	20
人民	20
单用	20
alway	22
now	22
friday	22
deploy	22
now	24
number	24
alway	24
spell	24
titl	24
written	25
tape	25
backup	25
night	25
drive	25
warehous	28
work	28
barcod	28
scanner	28
offlin	28
warehous	30
wifi	30
barcod	30
scanner	30
need	30
nine	31
support	31
desk	31
open	31
short	31
sign	32
alway	32
commit	32
listen	33
servic	33
cart	33
port	33
8001	33
listen	34
servic	34
8002	34
cart	34
port	34
releas	35
cut	35
monday	35
releas	36
cut	36
tag	36
offic	37
need	37
code	37
printer	37
sent	38
pdf	38
invoic	38
commit	39
subject	39
prefer	39
short	39
cent	40
keep	40
ledger	40
amount	40
beta	41
soon	41
end	41
run	42
search	42
one	42
node	42
weekday	44
ship	44
warehous	44
warehous	46
hire	46
courier	46
\.


--
-- Data for Name: bookmarks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.bookmarks (uri, "position", line, fingerprint, cwd, left_out) FROM stdin;
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (id) FROM stdin;
\.


--
-- Data for Name: digests; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.digests (reader, stamp, expires, text) FROM stdin;
\.


--
-- Data for Name: erasing; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasing (marker) FROM stdin;
\.


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasures (kind, digest, inside, length, probe, tx, lifted) FROM stdin;
text	261d1040e05666c64b9578b50474e109		39	23173	1798232592053339	f
fact	432338e6d040d12ce46d7666580f1ce1	global	0	0	1798232592053339	f
text	f57b2fc84187c258dd5446cb6a2589fd	s-1bb6eb3750907a36	40	37378	1798232592053339	f
\.


--
-- Data for Name: evidence; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.evidence (id, item, scope, tx, valid_until, kind, date, source, snapshot, line, origin, author, confidence, passage, session, "position", cited, person, is_private, context, quote) FROM stdin;
1	t-47924d6753741389	j-28f8cf2f37b96ca0	1798232586637458	\N	\N	1798232583.2118018	s-96a116db9f95bf4e	1	1	user	user	1	\N		\N	f		f	Rules	
2	p-f4be079efae2e1f9	j-28f8cf2f37b96ca0	1798232586637458	\N	rule	1798232583.2118018	s-96a116db9f95bf4e	1	3	user	user	0.9	t-47924d6753741389		\N	f		f	Rules	Never edit generated files by hand.
3	t-83a5911777a45aa7	j-28f8cf2f37b96ca0	1798232586641576	\N	\N	1798232583.2233503	s-25e638ff80958155	2	1	agent	agent	1	\N		\N	f		t		
4	p-6a4bf36e5fb98e3c	j-28f8cf2f37b96ca0	1798232586641576	\N	fact	1798232583.2233503	s-25e638ff80958155	2	1	agent	agent	0.9	t-83a5911777a45aa7		\N	f		f		The mail queue is drained every hour.
5	t-63ecbda3f8f52445	j-28f8cf2f37b96ca0	1798232587471794	\N	\N	1798232587.253367	s-5758432c5372e468	4	1	user	user	1	\N	first	1	f		t		
6	p-5168a3493bf359ae	j-28f8cf2f37b96ca0	1798232587471794	\N	rule	1798232587.253367	s-5758432c5372e468	4	1	user	user	0.9	t-63ecbda3f8f52445	first	\N	f		f		From now on, always run the linter before committing.
7	t-16389743063bbf3e	j-28f8cf2f37b96ca0	1798232587471794	\N	\N	1798232587.279299	s-5758432c5372e468	4	2	user	tool	1	\N	first	2	f		t		
8	t-1530304af12c33aa	j-28f8cf2f37b96ca0	1798232587471794	\N	\N	1798232587.305046	s-5758432c5372e468	4	3	user	tool	1	\N	first	3	f		t		
9	t-69835e00d908fb61	j-28f8cf2f37b96ca0	1798232587471794	\N	\N	1798232587.332428	s-5758432c5372e468	4	4	user	tool	1	\N	first	4	f		t		
10	t-092f5ec810ff19ac	j-28f8cf2f37b96ca0	1798232587471794	\N	\N	1798232587.38172	s-5758432c5372e468	4	6	user	tool	1	\N	first	5	f		t		
11	t-a695e5428e4dbbed	j-28f8cf2f37b96ca0	1798232587471794	\N	\N	1798232587.42976	s-5758432c5372e468	4	8	user	assistant	1	\N	first	6	f		t		
12	p-28f2fd87f3e664d3	j-28f8cf2f37b96ca0	1798232587476259	\N	lesson	1798232587.305046	s-5758432c5372e468	4	3	inferred	particles	0.9	t-1530304af12c33aa	first	\N	f		f		ValueError: the total is off by a cent
13	t-992a33abfe7e8f26	j-28f8cf2f37b96ca0	1798232587495893	\N	\N	1798232587.2195504	s-be12fc842ef6be95	5	1	agent	agent	1	\N		\N	f		t		
14	p-69d9fd0ff6465af0	j-28f8cf2f37b96ca0	1798232587495893	\N	fact	1798232587.2195504	s-be12fc842ef6be95	5	1	agent	agent	0.9	t-992a33abfe7e8f26		\N	f		f		Carts expire after a day.
15	t-38baf43b22279809	j-28f8cf2f37b96ca0	1798232587500341	\N	\N	1798232587.2194371	s-d982516281c69f71	6	6	agent	agent	1	\N		\N	f		t		
16	p-ec3a3692adeb6cfd	j-28f8cf2f37b96ca0	1798232587500341	\N	fact	1798232587.2194371	s-d982516281c69f71	6	6	agent	agent	0.9	t-38baf43b22279809		\N	f		f		Prices are loaded in `src/prices.py`.
17	t-0c9df41b8e722bb1	j-28f8cf2f37b96ca0	1798232587925314	\N	\N	1798232587.9204447	s-9d8588f86e2e8c13	7	1	agent	agent	1	\N		\N	f		t		
18	p-6a4bf36e5fb98e3c	j-28f8cf2f37b96ca0	1798232587925314	\N	fact	1798232583.2233503	s-9d8588f86e2e8c13	7	4	agent	agent	0.9	t-0c9df41b8e722bb1		\N	f		f		The mail queue is drained every hour.
19	t-47f9c1b3f99a40f5	j-28f8cf2f37b96ca0	1798232588322811	\N	\N	1798232588.2313766	s-205cc0c044334a5c	9	1	user	user	1	\N	second	1	f		t		
20	t-5b775379b3130300	j-28f8cf2f37b96ca0	1798232588331587	\N	\N	1798232588.221378	s-d982516281c69f71	10	6	agent	agent	1	\N		\N	f		t		
21	p-ef67b4081e702219	j-28f8cf2f37b96ca0	1798232588331587	\N	fact	1798232588.221378	s-d982516281c69f71	10	6	agent	agent	0.9	t-5b775379b3130300		\N	f		f		订单用人民币结算。
22	t-9e742f9e0940a036	j-28f8cf2f37b96ca0	1798232588791680	\N	\N	1798232588.745308	s-cf78607fd01da478	12	1	user	user	1	\N	regretted	1	f		t		
23	p-15ee87c1086fba27	j-28f8cf2f37b96ca0	1798232588791680	\N	rule	1798232588.745308	s-cf78607fd01da478	12	1	user	user	0.9	t-9e742f9e0940a036	regretted	\N	f		f		From now on, always deploy on Fridays.
24	t-d31ab6d9769eb0e7	j-18e39d70574a6022	1798232589147055	\N	\N	1798232589.0974793	s-893bb36513800989	13	1	user	user	1	\N	elsewhere	1	f		t		
25	p-4b4aa0ee6452a4af	j-18e39d70574a6022	1798232589147055	\N	rule	1798232589.0974793	s-893bb36513800989	13	1	user	user	0.9	t-d31ab6d9769eb0e7	elsewhere	\N	f		f		From now on, always spell out numbers in titles.
26	p-1c388beea5624f02	global	1798232589424420	\N	fact	1709251200	s-44a3913b1f9aad43	14	1	user	user	0.9	\N		\N	f		f		The nightly backup is written to a tape drive.
27	t-909205711505e6a1	global	1798232589674041	\N	\N	1798232589.6116548	s-54ce2954cc2b5cdc	16	1	user	user	1	\N		1	f		t		
28	t-9fdb79032d3e4983	global	1798232589792986	\N	\N	1798232589.7862027	s-dec1266515d0ee87	17	1	user	user	1	\N		\N	f		f		
29	p-e543985c8d6ca69a	global	1798232589792986	\N	fact	1798232589.7862027	s-dec1266515d0ee87	17	1	user	user	0.9	t-9fdb79032d3e4983		\N	f		f		Warehouse barcode scanners work offline.
30	t-740d33fb73b9dbae	global	1798232589931548	\N	\N	1798232589.9256709	s-b2dcbca779afdbe4	18	1	user	user	1	\N		\N	f		f		
31	p-5640160a00488f56	global	1798232589931548	\N	fact	1798232589.9256709	s-b2dcbca779afdbe4	18	1	user	user	0.9	t-740d33fb73b9dbae		\N	f		f		Warehouse barcode scanners need wifi.
32	p-244401a6e336c415	global	1798232590321406	\N	fact	1798232589.6116548	s-54ce2954cc2b5cdc	16	1	user	user	0.9	t-909205711505e6a1		\N	f		f		The support desk opens at nine.
33	p-cc611255a0d89b02	global	1798232590865089	\N	rule	1798232590.865089	s-5e7e98d5907b803a	21	1	user	user	1	\N		\N	f		f		Always sign commits.
34	p-445fddbb34e100f5	global	1798232591030413	\N	fact	1798232591.030413	s-7c113b82e7d30b81	22	1	user	user	1	\N		\N	f		f		The cart service listens on port 8001.
35	p-fe8e19358352b439	global	1798232591172167	\N	fact	1798232591.172167	s-2c76a6966aeda8cf	23	1	user	user	1	\N		\N	f		f		The cart service listens on port 8002.
36	p-043a61783035c86d	global	1798232591322742	\N	fact	1798232591.322742	s-6cf1b1413dbba9ab	24	1	user	user	1	\N		\N	f		f		Releases are cut on Mondays.
37	p-2c513ed9733f82eb	global	1798232591340184	\N	fact	1798232591.340184	s-7d8f582c9fdd97c3	25	1	user	user	1	\N		\N	f		f		Releases are cut from a tag.
38	p-a695803fa1a5b3fa	global	1798232591606959	\N	fact	1798232591.606959	s-3675d35eb86a084b	26	1	user	user	1	\N		\N	f		f		The office printer needs a code.
39	p-544b6b44989ef283	global	1798232591792220	\N	fact	1798232591.79222	s-5a30d8119c2eeea3	27	1	user	user	1	\N		\N	f		f		Invoices are sent as PDF.
40	p-ab2e8dc77ee4b936	j-28f8cf2f37b96ca0	1798232592230854	\N	rule	1798232592.230854	s-2df59a01021f37a5	31	1	user	user	1	\N		\N	f		f		Prefer short commit subjects.
41	p-844f863d5c5c7642	j-28f8cf2f37b96ca0	1798232592371541	\N	fact	1798232592.371541	s-ab93484caec6ba71	32	1	user	user	1	\N		\N	f		f		The ledger keeps amounts in cents.
42	p-24866de9faaac7ca	j-28f8cf2f37b96ca0	1798232592831018	32472230399.999	event	1798232592.831018	s-732439ea41734787	34	1	agent	agent	0.9	\N		\N	f		f		The beta ends soon.
43	p-e588989039988440	j-28f8cf2f37b96ca0	1798232592844972	\N	rule	1798232592.844972	s-f38084bea5255fdf	35	1	agent	agent	0.9	\N		\N	f		f		Search runs on one node.
44	t-bdf6034f5a8073ff	unbound	1798232592924794	\N	\N	1798232592.924794	s-794185e7d67a3c72	36	1	agent	agent	0.9	\N		\N	f		f		warehouse (thing)
45	p-0a7346811086421f	unbound	1798232592924794	\N	fact	1798232592.924794	s-794185e7d67a3c72	36	2	agent	agent	0.9	\N		\N	f		f		warehouse: Ships on weekdays
46	t-e8fa62f5b2859463	unbound	1798232592924794	\N	\N	1798232592.924794	s-794185e7d67a3c72	36	3	agent	agent	0.9	\N		\N	f		f		courier (thing)
47	p-cba41c2a6e3e9fb5	unbound	1798232592936663	\N	fact	1798232592.936663	s-aee8f7f75a90e30f	37	1	agent	agent	0.9	\N		\N	f		f		warehouse hires courier
\.


--
-- Data for Name: feedback; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feedback (item, tx, scope, verdict, note) FROM stdin;
p-fe8e19358352b439	1798232591191015	global	endorsed	
p-cc611255a0d89b02	1798232592491353	j-28f8cf2f37b96ca0	useful	It saved a push.
\.


--
-- Data for Name: file_stamps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.file_stamps (uri, stamp) FROM stdin;
\.


--
-- Data for Name: inconsistencies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.inconsistencies (id, belief, challenger, reason, scope, tx) FROM stdin;
i-7a02261ed48ccc22	p-e543985c8d6ca69a	p-5640160a00488f56	It reads as contradiction.	global	1798232590686090
i-aefe1868c18733b5	p-445fddbb34e100f5	p-fe8e19358352b439	The value changed from 8001 to 8002.	global	1798232591178414
i-107b8c024fd8f42c	p-844f863d5c5c7642	\N	The code has decimals.	j-28f8cf2f37b96ca0	1798232592502311
\.


--
-- Data for Name: item_terms; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.item_terms (item, terms) FROM stdin;
1	rule never edit generat file hand rule
2	never edit generat file hand rule
3	mail queue drain everi hour
4	mail queue drain everi hour
5	now alway run linter commit
6	now alway run linter commit
7	tool bash pytest q
8	fail pytest q valueerror valu error total cent
9	tool edit tmp/particles-release/shop/src/calc.py temporari particl releas shop src calc py
10	tool bash pytest q
11	done
12	pytest q fail valueerror valu error total cent pass chang src/calc.py src calc py
13	cart expir day
14	cart expir day
15	price load src/prices.py src price py
16	price load src/prices.py src price py
17	fold 2026-12-25 2026 12 25 00000000 top.0 top 0 0 mail queue drain everi hour end
18	thank
19	订单 单用 用人 人民 民币 币结 结算 订 单 用 人 民 币 结 算 price load src/prices.py src price py
20	订单 单用 用人 人民 民币 币结 结算 订 单 用 人 民 币 结 算
21	now alway deploy friday
22	now alway deploy friday
23	now alway spell number titl
24	now alway spell number titl
25	night backup written tape drive
26	support desk open nine
27	warehous barcod scanner work offlin
28	warehous barcod scanner work offlin
29	warehous barcod scanner need wifi
30	warehous barcod scanner need wifi
31	short support desk open nine
32	alway sign commit
33	cart servic listen port 8001
34	cart servic listen port 8002
35	releas cut monday
36	releas cut tag
37	offic printer need code
38	invoic sent pdf
39	prefer short commit subject
40	ledger keep amount cent
41	beta end soon
42	search run one node
43	warehous thing
44	warehous ship weekday
45	courier thing
46	warehous hire courier
\.


--
-- Data for Name: items; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.items (number, id, content, context, tx) FROM stdin;
1	t-47924d6753741389	# Rules\n\n- Never edit generated files by hand.	Rules	1798232586637458
2	p-f4be079efae2e1f9	Never edit generated files by hand.	Rules	1798232586637458
3	t-83a5911777a45aa7	- The mail queue is drained every hour.		1798232586641576
4	p-6a4bf36e5fb98e3c	The mail queue is drained every hour.		1798232586641576
5	t-63ecbda3f8f52445	From now on, always run the linter before committing.		1798232587471794
6	p-5168a3493bf359ae	From now on, always run the linter before committing.		1798232587471794
7	t-16389743063bbf3e	[tool: Bash - pytest -q]		1798232587471794
8	t-1530304af12c33aa	[failed: pytest -q]\nValueError: the total is off by a cent		1798232587471794
9	t-69835e00d908fb61	[tool: Edit - /tmp/particles-release/shop/src/calc.py]		1798232587471794
10	t-092f5ec810ff19ac	[tool: Bash - pytest -q]		1798232587471794
11	t-a695e5428e4dbbed	Done.		1798232587471794
12	p-28f2fd87f3e664d3	`pytest -q` failed with "ValueError: the total is off by a cent". It passed after changing `src/calc.py`.		1798232587476259
13	t-992a33abfe7e8f26	- Carts expire after a day.		1798232587495893
14	p-69d9fd0ff6465af0	Carts expire after a day.		1798232587495893
15	t-38baf43b22279809	- Prices are loaded in `src/prices.py`.		1798232587500341
16	p-ec3a3692adeb6cfd	Prices are loaded in `src/prices.py`.		1798232587500341
17	t-0c9df41b8e722bb1	#\n\n<!-- folded 2026-12-25, under 00000000, after top.0+0 -->\n- The mail queue is drained every hour.\n<!-- end -->		1798232587925314
18	t-47f9c1b3f99a40f5	Thanks		1798232588322811
19	t-5b775379b3130300	- 订单用人民币结算。\n- Prices are loaded in `src/prices.py`.		1798232588331587
20	p-ef67b4081e702219	订单用人民币结算。		1798232588331587
21	t-9e742f9e0940a036	From now on, always deploy on Fridays.		1798232588791680
22	p-15ee87c1086fba27	From now on, always deploy on Fridays.		1798232588791680
23	t-d31ab6d9769eb0e7	From now on, always spell out numbers in titles.		1798232589147055
24	p-4b4aa0ee6452a4af	From now on, always spell out numbers in titles.		1798232589147055
25	p-1c388beea5624f02	The nightly backup is written to a tape drive.		1798232589424420
26	t-909205711505e6a1	The support desk opens at nine.		1798232589674041
27	t-9fdb79032d3e4983	- Warehouse barcode scanners work offline.		1798232589792986
28	p-e543985c8d6ca69a	Warehouse barcode scanners work offline.		1798232589792986
29	t-740d33fb73b9dbae	- Warehouse barcode scanners need wifi.		1798232589931548
30	p-5640160a00488f56	Warehouse barcode scanners need wifi.		1798232589931548
31	p-244401a6e336c415	In short: The support desk opens at nine.		1798232590321406
32	p-cc611255a0d89b02	Always sign commits.		1798232590865089
33	p-445fddbb34e100f5	The cart service listens on port 8001.		1798232591030413
34	p-fe8e19358352b439	The cart service listens on port 8002.		1798232591172167
35	p-043a61783035c86d	Releases are cut on Mondays.		1798232591322742
36	p-2c513ed9733f82eb	Releases are cut from a tag.		1798232591340184
37	p-a695803fa1a5b3fa	The office printer needs a code.		1798232591606959
38	p-544b6b44989ef283	Invoices are sent as PDF.		1798232591792220
39	p-ab2e8dc77ee4b936	Prefer short commit subjects.		1798232592230854
40	p-844f863d5c5c7642	The ledger keeps amounts in cents.		1798232592371541
41	p-24866de9faaac7ca	The beta ends soon.		1798232592831018
42	p-e588989039988440	Search runs on one node.		1798232592844972
43	t-bdf6034f5a8073ff	warehouse (thing)		1798232592924794
44	p-0a7346811086421f	warehouse: Ships on weekdays		1798232592924794
45	t-e8fa62f5b2859463	courier (thing)		1798232592924794
46	p-cba41c2a6e3e9fb5	warehouse hires courier		1798232592936663
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (snapshot, harvester, attempts, error) FROM stdin;
\.


--
-- Data for Name: judgements; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.judgements (question, first, second, verdict, reason, model, tx) FROM stdin;
probe	p-5640160a00488f56	p-e543985c8d6ca69a	contradiction	It reads as contradiction.	large	1798232590651544
verification	p-5640160a00488f56	p-e543985c8d6ca69a	contradiction	It reads as contradiction.	large	1798232590686090
\.


--
-- Data for Name: labels; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.labels (evidence, type, key, name, tx) FROM stdin;
1	tag	rule-file	rule-file	1798232586637458
2	tag	rule-file	rule-file	1798232586637458
12	command	pytest	pytest -q	1798232587476259
12	error	valueerror the total is off by a cent		1798232587476259
12	subject	pytest	pytest	1798232587476259
12	subject	src/calc.py	src/calc.py	1798232587476259
16	subject	prices	prices	1798232587500341
16	subject	src/prices.py	src/prices.py	1798232587500341
21	subject	prices	prices	1798232588331587
23	subject	fridays	Fridays	1798232588791680
26	tag	ops	ops	1798232589424420
36	subject	mondays	Mondays	1798232591322742
39	subject	pdf	PDF	1798232591792220
43	subject	search	search	1798232592844972
44	graph_entity	warehouse	thing	1798232592924794
44	subject	warehouse	warehouse	1798232592924794
45	graph_observation	warehouse	thing	1798232592924794
45	subject	warehouse	warehouse	1798232592924794
46	graph_entity	courier	thing	1798232592924794
46	subject	courier	courier	1798232592924794
47	graph_relation	warehouse	hires	1798232592936663
47	graph_to	courier		1798232592936663
47	subject	courier	courier	1798232592936663
47	subject	warehouse	warehouse	1798232592936663
\.


--
-- Data for Name: links; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.links (first, second, kind, reason, tx) FROM stdin;
p-5640160a00488f56	p-e543985c8d6ca69a	contradicts	It reads as contradiction.	1798232590686090
p-445fddbb34e100f5	p-fe8e19358352b439	contradicts	The value changed from 8001 to 8002.	1798232591178414
\.


--
-- Data for Name: model_calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_calls (at, person, dollars) FROM stdin;
\.


--
-- Data for Name: model_claims; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_claims (source, passage, content, kind, subjects, valid_until, quote, replaces, model, tx) FROM stdin;
s-54ce2954cc2b5cdc	t-909205711505e6a1	In short: The support desk opens at nine.	fact		\N	The support desk opens at nine.		large	1798232590321406
\.


--
-- Data for Name: model_readings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_readings (passage, is_read, attempts) FROM stdin;
t-0c9df41b8e722bb1	t	1
t-47924d6753741389	t	1
t-5b775379b3130300	t	1
t-63ecbda3f8f52445	t	1
t-740d33fb73b9dbae	t	1
t-909205711505e6a1	t	1
t-9e742f9e0940a036	t	1
t-9fdb79032d3e4983	t	1
t-d31ab6d9769eb0e7	t	1
\.


--
-- Data for Name: moves; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.moves (evidence, tx, snapshot, line, passage) FROM stdin;
3	1798232586668199	3	3	\N
4	1798232586668199	3	3	t-83a5911777a45aa7
16	1798232588331587	10	7	t-5b775379b3130300
\.


--
-- Data for Name: particles_format; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.particles_format (version) FROM stdin;
1
\.


--
-- Data for Name: project_aliases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.project_aliases (project, path, remote, folder, worktree, born, tx) FROM stdin;
j-28f8cf2f37b96ca0	/tmp/particles-release/shop	example.com/acme/shop	65024:2253035		1798232583.185447581	1798232586628560
j-18e39d70574a6022	/tmp/particles-release/blog	example.com/acme/blog	65024:2253069		1798232583.198667896	1798232589138020
\.


--
-- Data for Name: projects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.projects (id, name, tx) FROM stdin;
j-28f8cf2f37b96ca0	shop	1798232586628560
j-18e39d70574a6022	blog	1798232589138020
\.


--
-- Data for Name: refresh_turns; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.refresh_turns (source, round) FROM stdin;
\.


--
-- Data for Name: rulings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.rulings (first, second, tx, verdict, until) FROM stdin;
p-445fddbb34e100f5	p-fe8e19358352b439	1798232591191015	prefer	\N
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (tx, summary) FROM stdin;
1798232590729333	{"type": "CONSOLIDATION_RUN", "complete": true, "checks": "model", "findings": {"SECRET": 0, "CONTRADICTION": 1, "PAST_LOAD_LIMIT": 0, "DRIFTED": 1, "BROKEN_LINK": 0, "UNINDEXED": 1, "STALE": 0, "DEPENDENT": 0, "DUPLICATE": 0, "PROPOSED": 0, "UNCAPTURED_SOURCE": 0, "NO_SUBJECT": 8}, "llm_usage": {"calls": 11, "dollars": 0.013386, "by_purpose": [{"purpose": "extraction", "model": "large", "calls": 9, "input_tokens": 5520, "output_tokens": 74, "cache_read_tokens": 0, "cache_write_tokens": 0, "dollars": 0.01178}, {"purpose": "semantic_lint", "model": "large", "calls": 1, "input_tokens": 282, "output_tokens": 18, "cache_read_tokens": 0, "cache_write_tokens": 0, "dollars": 0.000744}, {"purpose": "verification", "model": "large", "calls": 1, "input_tokens": 341, "output_tokens": 18, "cache_read_tokens": 0, "cache_write_tokens": 0, "dollars": 0.000862}]}}
\.


--
-- Data for Name: shares; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.shares (item, author, scope, tx) FROM stdin;
p-844f863d5c5c7642	Maintainer	j-28f8cf2f37b96ca0	1798232592398631
\.


--
-- Data for Name: sightings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sightings (item, scope, type, name, tx, place, reason) FROM stdin;
p-ec3a3692adeb6cfd	j-28f8cf2f37b96ca0	path	src/prices.py	1798232587523598	src/prices.py	
p-ec3a3692adeb6cfd	j-28f8cf2f37b96ca0	path	src/prices.py	1798232588390216	src/prices.py	src/prices.py is gone.
\.


--
-- Data for Name: signs_by_scope; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.signs_by_scope (model, scope, item, signs) FROM stdin;
1	j-28f8cf2f37b96ca0	1	010110001111100000011110100110011001110000010100010001101110010001011001011101100010011111001001110110011011100100011111111100001001100001100011000010000110110010010000100001010011110100111111001110000100010001001001001010001001010110010010000000110001000100100111110101100100001111101000010110110110101001010111010111000111111110100001110001111111011101011100011000100011111111101110
1	j-28f8cf2f37b96ca0	2	010110001111100000011110100110011001110000011110010001101110010101011001011101100010011111001001110110111011000100010101111100101011100001101111011010000110100010010000100001010011110110011101001010000000111001101001011010011001010110010010000000111001000100100111110101001100101111101000010110110010101001111110110111000111111110100001110001011010011101011001011000100011111111111110
1	j-28f8cf2f37b96ca0	3	111100101101010110110011110000011011111010011001011001101010010100010100010100110001101011010101010111110001001110110111010011100110100110001100111010011010111111011110010101100110010011111100100001101100110100101011010011110001010101010110100101010111010001000111110001000100110100110010101110110001010000000010111001001011101110100111100111000110100000001001100011011010111010111000
1	j-28f8cf2f37b96ca0	4	111100101101010100010011100000111011111010011100111011101010010110011000011110110011101011010101010111110001001110110111010011100110100110001100111010011011110111011110010101100010010011011100100101101100110100101011010011110001000111010110100101010111010001000111010001000100110100110010111010110001010000000010111001000011101111101010100011000110100000001001100011011110111010111000
1	j-28f8cf2f37b96ca0	5	100011001110001001011010101000110111010110000100111000110011110111111111000000100001111110101101100110001010001011010101110100101001011101100000100110011000111001010100010110101111010110001000010000010100011011011111011110111011110001011010110010101001001100101101100100101100101110001100100111010010001001100110100011000101100010111110100101010111110111011111101100101000111101110001
1	j-28f8cf2f37b96ca0	6	100011001110001001011010101000110111010110000100111000110011110111111111000000100001111110101101100110001010001011010101110100101001011101100000100110011000111001010100010110101111010110001000010000010100011011011111011110111011110001011010110010101001001100101101100100101100101110001100100111010010001001100110100011000101100010111110100101010111110111011111101100101000111101110001
1	j-28f8cf2f37b96ca0	7	110000111101111001100110000100111111110010000101010011011110010100111100011110010001110100001011110100111110100000111111100000001110111001001100010000011010110000000010001010011110100001111110100101010011001100011010001001011101001010010011101100110011000101111110110111111011011001000000000000110101001101001101111111101001110010100111110001010100001100111011000100010011000110100111
1	j-28f8cf2f37b96ca0	8	110000110100110101100111100110111011000010010101110100001010000010010110011110010000100100110111000110111110100011111110100000100010111000001000101010010100100110011100001000011100000011001110111101011110100001001011011001000101101111000011011101110110100001111010110010101011111111000000000110011001011101101011001011101001110001000001011010000110101000011111000100010010001000000100
1	j-28f8cf2f37b96ca0	9	000110010111011101101111000100111011000010000010111001111010110111011011011001100011111110001100110110111111111000110100110000001011111000000000011110000111111111000000111000011101110011101110100101010010110000001001000001011001011011010011000001100010100001101110110111111100000110000000010100111000101011100101100111001111010101110101010011110100001000100111000101000111000100001110
1	j-28f8cf2f37b96ca0	10	110000111101111001100110000100111111110010000101010011011110010100111100011110010001110100001011110100111110100000111111100000001110111001001100010000011010110000000010001010011110100001111110100101010011001100011010001001011101001010010011101100110011000101111110110111111011011001000000000000110101001101001101111111101001110010100111110001010100001100111011000100010011000110100111
1	j-28f8cf2f37b96ca0	11	000011100100010100011101000101011011101110010100011101100111011100101111001110110100111100111100000110010111100101010110110000111110111001100000110111010110011101011000010011101101000001010010000000011100011100011010010101000001101110000011110111110111111001111001110110101101000010100001100000100010100100001011011010001011110110110100010011101100001000100101011010101100100100111011
1	j-28f8cf2f37b96ca0	12	110010111100111001100111100110011011000011010111111100001110010010110111111010010000101100110111000010111110100011111100110000000010111000001000001110010111100010011100011000011110000011001110110101011110100011101011011001000111101011000011011001110110100001001011110011111011110111000000000110111001011101101001101011101101110001000101011010000100001000111011000100010010001100000110
1	j-28f8cf2f37b96ca0	13	011100010011010010000001010010011010111010010001111010001111100101101100011110010010000100011000011111001001010010010100111000100011110101110011101010101111111111110110011000101101010011001110010101110000111010011000110001111101100100011111100001011100010001000111101001001101001111001000001110110100111000111000111101001011101101110000100100100011111110100101010000010101111010111010
1	j-28f8cf2f37b96ca0	14	011110010011011110001001010001011010111000010001111011001111100101101101011110010011100100010000011111001001010010010100111000100011110101100001111000111111011111111100111000100101010010001110010101110000110010010000110001111101100100011111100001011100010011000111111101101101000111001101001110110101101000111000111101001011101111110000101100100011011110100101010000010100111011111000
1	j-28f8cf2f37b96ca0	15	010110111011011000101111101111000011000110000011100100001010010110111000100010000001101110100101110010111101000000010000111100000010010101010110111101110111111011000000010001011101000000101110110111011111111111100000111001001101001011000011011001110011010100011111110110111011100101000000010010101001011111100001100111100111011111000101011001110111001000110101001011010111001010001010
1	j-28f8cf2f37b96ca0	16	010110011011011000101111101111000011000110000011100100001010010110111010100010100011101110100111110010111101000000010000111100100010010101010100111101110101111011000000010001111101010000101110111111011111111111100000110001011101000111000011011001110011010100011111110110111011100101000000010010101001011111100001100111100111011111000101011001110111001000110101000011011011001010001010
1	j-28f8cf2f37b96ca0	17	011100110101000100011001110100111011101010111101111101010011110110000100001100110001001111010101010111000011001010110110110001100111100101001000111010011100111101010101011001111101010010111100100001111100101110101011000011010100001101011110100101010111110011000011110100000000111101110111101000110001111000000010110101001011111100100111010001000001100100010001100110001001110110011000
1	j-28f8cf2f37b96ca0	18	010100110011010110100110001111011010000111010110110100110010110001101001001110100100000110011100100110110001001111010110110000101101100101010110110101111010010100101101000011111100110011011100010011011100001101000010000011011111111111110111100000000111111000011011101100101111000011110101100001100110010000011011100110001111111001101100010001100111010110110010001000101000111110111101
1	j-28f8cf2f37b96ca0	19	010110111110101001111011101111010011101110000111000100001010010110110110110010000010101110100101110110110001000000001000000100100010010101010100001101110011111101001100010001111001011001001011110111011101011100100100110001000101001011000111010101010010110101011111110110000011100101001101011010101001011110000001100111100011101111000101011011110101001000111101001110011011000001001000
1	j-28f8cf2f37b96ca0	20	110001100110100011010111011011010011101000000110100001110100001010100100100011000011010111111000000111010000110000111001000010100100010100000101001100011011011100101111100011000111011001001011001000001101010100001100110011000101111101000101111100010110101001101001011101000110101110111101111111100101111000000011111000100001101111110111011010101101010000011110111110110001100111100100
1	j-28f8cf2f37b96ca0	21	001010000111011110110000110000010111111100010011110011110010110101101001000110100111101110111100000110000101000100010101111001000001100000100000111000001111110001110000100011101011110110001000011111111000111111001110010100010001000101010001101100111101000000110111100101100000101100011001000101000000110101010011110101001111111010101111001000110101010100000011111101010010011110110101
1	j-28f8cf2f37b96ca0	22	001010000111011110110000110000010111111100010011110011110010110101101001000110100111101110111100000110000101000100010101111001000001100000100000111000001111110001110000100011101011110110001000011111111000111111001110010100010001000101010001101100111101000000110111100101100000101100011001000101000000110101010011110101001111111010101111001000110101010100000011111101010010011110110101
1	j-18e39d70574a6022	23	110001011001100010101101100100011000010110111100110101100001011000110111110100111001011000001101010100011111001100001110111101100011000101101011110011001100111000110010000001011101110011000110011100000110100111101010101101010000001110110010000101011110000001001001001000111101011100011101000000000100110000111110110011001111110011100010100101101101111100111110000111000010101110011011
1	j-18e39d70574a6022	24	110001011001100010101101100100011000010110111100110101100001011000110111110100111001011000001101010100011111001100001110111101100011000101101011110011001100111000110010000001011101110011000110011100000110100111101010101101010000001110110010000101011110000001001001001000111101011100011101000000000100110000111110110011001111110011100010100101101101111100111110000111000010101110011011
1	global	25	011011010001100001110111111000010011111010100010110001111101010111010001001111010011010111101001011010100010001111100101111011101110111100010101010011101011100010110001100000101100000110111111001010101001011100001100000000110010000101000100100001111101111000111000100001001110111111111010011001111111000000011010110001100111001010101100100010111111101011011111011000000010111001011111
1	global	26	000011011011000000011010100000001101110110111110110011111000110101000010110000101111000100110100000111110101001000010101111001000001100101001000110110101101100100100010011111101001110011111000000011001101011010111100010011011000100001101011110110011010110001100111110110010000101110001101010100000001100100101111111110000010001001111111010100100101011000111110000101010010000010011111
1	global	27	000001000011100110100100010000001110110001010000000011001111111011111001111010100011010110100000111111100011101000011110000000100001100101011111111100111111111001010100100010001101000111100110100001011011010010111010010100110000001101000010010111010101111001011100110000010111000101010010001101101101110010111101001100000100001101100110100100111011101110101001100010001110101010111000
1	global	28	000001000011100110100100010000001110111001010000100011001111111011011001111010100011010110100000111111100011101001011110001000100001100111011111111100111111111010010100101010011101000011100111101000011001011010111110010100110000001101000010010111010101011001011100110000110111000101010010001101101101110010111101001100100100001100100110100100110011101110101001100010000110101010111001
1	global	29	110001000011100010100010011001101110111000010000101011000111111011111001111001100001110100000000100111100011101000011111000000101101100111000111111100111110110000010100100010010101000011100111101101001001010010111010010101110000001001100011110111010101010011011100110100100011000111010011001101101111110000011010000100000100001100100111000100110101100100001001000000111110101010111110
1	global	30	110001000011100110100000011001101110111000010000101011000111111011111001111011110101110100000000100111100011101010011110000000100101100111000111011100111110110010010100100010010101000011100111101101001001010010111110010101110000001001100111110111010101010011001100110100100011000111010011001101101111110000011110000100000100001100100111000100110101100100001001000000111110101010111010
1	global	31	101011011011000000011000100000001111110110111100100111111000110100000111111110101111001100110100010111110001001000010101111001000001100101001010110010101101110100110010001111101001111011011000001011000101011010111100010010011000100001101010110110011010110001110011110110110000100110001101010100000001000000101111111111000010101001101111010101111101011000111110000101010010000010011111
1	global	32	010010001111111001110011101100010101010010110110001001011011110011111100001101100000111111001011000111001110100111110100110100101100111001111101010111001001001011100010110011101111010010000110010110000000111100011110011111110001000011110010110111111011001100100101101101110100100101100110001101100100000001011000110110000110110011110010000001010111011000011011001101001000111111101000
1	global	33	000000000011000010101100001100011110111010011001110011001111101101000001101110110001010010000101000111000001100011010111110001100110111011111001010000001111111111101100000100001101011011001110100011111101111101011001110111010110001111011111111001110011001001011110100000100011110110001000111011111101000010011110100100001010011101110010101100100011101100000101010011111100101110110100
1	global	34	000000000011001010101100001100011100111010011001110011011111101101000001101110110001000010000101000111000001100010010111110000100110111011111000010000101111111101100100000100001101011011001110100001111101111101011000110110010110001111011111011001110011001101011110100000100011110110001000111011010101000000011110100100001010011101110010101100100011101100000001110111111000101100010100
1	global	35	101011000111011000011101110010011010111110110001010001110111000111010001100111111000001100011100010111000001000100110110111001100000100000000010110110111000110110110100100011101011100010100110010001010010011111101111110011110001100111010010101100011111100000010101000101110001011000010000100101000001010100011010111001001001110011100110010000101011110100101111101101011010011110100011
1	global	36	111010101111001100011101100111110010111111110000010001110001100111010011100011101000001001001100100110000001110100010110011000001000100000100010111100011100110110110010010011001110100010110110111100000110011100010111111100110000100101010110101110011011100000110111010100111110000001010110110101110011010001011010101001001101111011110100010001101010111101111111011101001010011110101011
1	global	37	010001000011100000111001110111111110101000010000000000101100010111010001111001110011111110000101000100100010100000110010000000100101110000010101110110110110111110010011001010111111010010101111101011001001100000001010010001111000001111100111011101011101110001101101110110100110000101010010001001111011010011010010001111000110101000100111100100110011101101001000110010100101110000110110
1	global	38	010000011111010010111100100000111011101010000001110101101000010101110001111010001110111111011001101110100010110010010010010000100000111110011101010100111111011111010010010101101101001010001110000110011011001100111100110001110101011111000010111001111110010101001111111110001101010110100010101011101011100010110010001110001111101100101010100001010001100111001001100011000010110010111011
1	j-28f8cf2f37b96ca0	39	111111001110011011110010101010011101011001110000000101010111010010110101011001100001000100101001010111010100000110111111100100001001110011110100010101111011000101111010011011101111101111010100110110010101010000001110100011110001110010000110000111001000010000000101101101011101001000100111010101100010001010010100100010000011110101110110100111010111011100111111001111001000111111001100
1	j-28f8cf2f37b96ca0	40	010000101110010001111001010010010000111000101001111101011001010010110111101010100010101010111001011111101001111111010001110101100010010101110100011000101101111110111110011101111100010010001111011101001100101000111010101011010101001110010110010000110100101000001001000100111000010101100011111101111001101000100010010110001011111101110000100111100111001001111110000110011010001001011010
1	j-28f8cf2f37b96ca0	41	001010000101011100010101110011110100000000011000110011100011010111101001011111101010111100011100000101001011000010110111110101000011010100000110111010001111010001000000010110101000110100001110011111111000101111001110000011010000000101111110100100000111101000110011100111110010100001001111101101010001001001011011010111101110111111011111001011100001001100110111001110111010001001001000
1	j-28f8cf2f37b96ca0	42	100110001011100001101110000010111101000011100100100001111010101111101010011110010001010010100000111110110101100011001001010000001011011100010010100010001000110101010100011000011111011111011000110011111110000000111000001100010011100001111101111101010011011101010011110110010101101001001001001100011001000101010101011000000111111101010110100101110001011100101101111101101010001010101000
1	unbound	43	010100100010110110000101010110010111101010000100110001110100101110010011011010110100010100100000011111100001100100010000110100100010100111010010001001011110111101000000010101101000100010110101001111111001110000110010010101011001101001001111101100000100011011001110110100001001000110110111011001110110101110111011000101000010101101100110010001100101101101101100000111001100111010011011
1	unbound	44	111101000010011110000101011000010111101010010001110011110010111000010101111110110000000100100000011111100000001110010000101101100001100010010000111000001110111111110100000111101001001010111110110001111011111011111001000101111000011101010110101100011111010011011111000100111001000100010011001001100100110100010011111000000010101111100101001010111101110100101101000011001100111110101101
1	unbound	45	010000100110011011000101010010111101111010010011010001001100110100000010011010110101110100001100110101000000110100000101100000100111100101010111101000001110111101010001000100111110110010001111100001110111110001001110010001010101001101001011111100000010011001010111011100011111010100101111010000100010111110010011101100000011111101100110100011100100100100011111110111000000011010110111
1	unbound	46	000101000010010111000100011000011111111010010011110001000110100100000001011110110101000111100100011111000000010100010101100101100111101101010000110000011110111111010000010100001110111010111101101001111101111001101001110001010101011111011110101110010101010111010111000100101001010100100110001000100000010100111111101100000001001101100111110001110100110100001001010111001110111000110010
\.


--
-- Data for Name: snapshots; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.snapshots (id, source, checksum, first_line, last_line, date, details, tx, text) FROM stdin;
1	s-96a116db9f95bf4e	63d59f2474e5039532a4a32a546348a8ce72e8739f365cc3337c57a9fcdb788d	1	3	1798232583.2118018	{"title": "", "tags": ["rule-file"], "indexed": []}	1798232586628560	# Rules\n\n- Never edit generated files by hand.\n
2	s-25e638ff80958155	0f8bc9e1f705fe7c37aab922321006bcebaf61796961ac1b2d042b12f886ab57	1	1	1798232583.2233503	{"title": "", "tags": [], "indexed": []}	1798232586632566	- The mail queue is drained every hour.\n
3	s-25e638ff80958155	bdad9becc2d3b15da571a9e742a75a7ce542abf0753320cff6b0af053cea33b0	1	3	1798232583.2233503	{"title": "", "tags": [], "indexed": []}	1798232586666133	\n\n- The mail queue is drained every hour.\n
4	s-5758432c5372e468	481fef5b1ad98f5753ef31d03c7372d9de77f095ec3e1e0aedff51b716952151	1	8	1798232587.4283335	{"title": "", "tags": [], "indexed": []}	1798232587466950	{"key": "first-1", "line": 1, "role": "user", "speaker": "user", "text": "From now on, always run the linter before committing.", "date": 1798232587.253367, "session": "first"}\n{"key": "first-3", "line": 2, "role": "other", "speaker": "tool", "text": "[tool: Bash - pytest -q]", "date": 1798232587.279299, "session": "first", "step": {"kind": "call", "call": "first-2"}}\n{"key": "first-4", "line": 3, "role": "other", "speaker": "tool", "text": "[failed: pytest -q]\\nValueError: the total is off by a cent", "date": 1798232587.305046, "session": "first", "step": {"kind": "result", "call": "first-2", "outcome": "failed", "command": "pytest -q", "role": "check", "errors": ["ValueError: the total is off by a cent"]}}\n{"key": "first-6", "line": 4, "role": "other", "speaker": "tool", "text": "[tool: Edit - /tmp/particles-release/shop/src/calc.py]", "date": 1798232587.332428, "session": "first", "step": {"kind": "call", "call": "first-5"}}\n{"key": "first-7", "line": 5, "role": "other", "speaker": "tool", "text": "[passed: Edit]", "date": 1798232587.358676, "session": "first", "step": {"kind": "result", "call": "first-5", "outcome": "passed", "files": ["src/calc.py"]}}\n{"key": "first-9", "line": 6, "role": "other", "speaker": "tool", "text": "[tool: Bash - pytest -q]", "date": 1798232587.38172, "session": "first", "step": {"kind": "call", "call": "first-8"}}\n{"key": "first-10", "line": 7, "role": "other", "speaker": "tool", "text": "[passed: pytest -q]\\n1 passed in 0.10s", "date": 1798232587.407623, "session": "first", "step": {"kind": "result", "call": "first-8", "outcome": "passed", "command": "pytest -q", "role": "check"}}\n{"key": "first-11", "line": 8, "role": "assistant", "speaker": "assistant", "text": "Done.", "date": 1798232587.42976, "session": "first"}\n{"key": "first-11:1", "line": 8, "role": "other", "speaker": "system", "text": "[stop]", "date": 1798232587.42976, "session": "first", "step": {"kind": "stop"}}\n
5	s-be12fc842ef6be95	5a1fb5b1d5e531889d93c24e94ab8dce19097df2a7db2ba23650ac15dbe1795c	1	1	1798232587.2195504	{"title": "", "tags": [], "indexed": []}	1798232587487198	- Carts expire after a day.\n
6	s-d982516281c69f71	27e197efac7a25ca17f83cf6932a96aad10fd651b0ddb78e6611705c980054d7	1	6	1798232587.2194371	{"title": "", "tags": [], "indexed": []}	1798232587488470	---\nname: prices\ntype: project\n---\n\n- Prices are loaded in `src/prices.py`.\n
7	s-9d8588f86e2e8c13	44c3b2903f0a480640c31bb466893878180b69e775235a68ee3ed35f5c3fb248	1	6	1798232587.9204447	{"title": "", "tags": [], "indexed": []}	1798232587921887	#\n\n<!-- folded 2026-12-25, under 00000000, after top.0+0 -->\n- The mail queue is drained every hour.\n<!-- end -->\n\n
8	s-25e638ff80958155	75508c799668e3ae2a026f3f5f2cad68e188a368e646b6dad1ee5826b02a8642	1	11	1798232587.933051	{"title": "", "tags": [], "indexed": []}	1798232587934810	\n\n\n\n\n\n\n\n\n\n\n
9	s-205cc0c044334a5c	1d12da4312f2d8a07f5d1a4918c4b50786f5946a30f97cf48a270d56c99f75f6	1	1	1798232588.2313766	{"title": "", "tags": [], "indexed": []}	1798232588274100	{"key": "second-0", "line": 1, "role": "user", "speaker": "user", "text": "Thanks", "session": "second"}\n
10	s-d982516281c69f71	e2abde42fef30c23e890abe75f76db1d3656515861bcfe1789f4d7e65da13627	1	7	1798232588.221378	{"title": "", "tags": [], "indexed": []}	1798232588281370	---\nname: prices\ntype: project\n---\n\n- 订单用人民币结算。\n- Prices are loaded in `src/prices.py`.\n
11	s-25e638ff80958155	7be2290533d98d6ca9125e154faafadccc399d15242f471040d7cbb91c4b149d	1	12	1798232588.3622105	{"title": "", "tags": [], "indexed": []}	1798232588363928	\n\n\n\n\n\n\n\n\n\n\n\n
12	s-cf78607fd01da478	02acb4b65d62d437e55a84cdbe2114fbf0773fbc3ee11bb89c016e90cb058dd4	1	1	1798232588.745308	{"title": "", "tags": [], "indexed": []}	1798232588780183	{"key": "regretted-0", "line": 1, "role": "user", "speaker": "user", "text": "From now on, always deploy on Fridays.", "session": "regretted"}\n
13	s-893bb36513800989	031f63763760b7ec94163f9a448f0eeeb3f5a2136730236373e2c0bd91785169	1	1	1798232589.0974793	{"title": "", "tags": [], "indexed": []}	1798232589138020	{"key": "elsewhere-0", "line": 1, "role": "user", "speaker": "user", "text": "From now on, always spell out numbers in titles.", "session": "elsewhere"}\n
14	s-44a3913b1f9aad43	fdb239f69e9e2ff6fc521c6ca4ac75975ce3a661c326e36a9f4e317845346ea9	1	1	1798232589.422058	{"title": "", "tags": [], "indexed": []}	1798232589422058	{"content": "The nightly backup is written to a tape drive.", "kind": "fact", "line": 1, "quote": "The nightly backup is written to a tape drive.", "context": "", "subjects": [], "tags": ["ops"], "confidence": null, "date": 1709251200.0, "attribute": null, "valid_until": null}\n
15	s-25e638ff80958155	5aa5cbf138b3132d92f70342688c30d67dc72fb7c978b04389cc63e0c0d50529	1	13	1798232589.6014001	{"title": "", "tags": [], "indexed": []}	1798232589603395	\n\n\n\n\n\n\n\n\n\n\n\n\n
16	s-54ce2954cc2b5cdc	6b34b92ab0bf62c4947c44409867b401143d465d4d1c37851801a95b2d431848	1	1	1798232589.6116548	{"title": "", "tags": [], "indexed": []}	1798232589615252	{"key": "0ee86880cd081aa18a0b732d096f3ca7", "line": 1, "role": "user", "speaker": "user", "text": "The support desk opens at nine."}\n
17	s-dec1266515d0ee87	891c969c566a0ecf8e3fbca3d428ea33bec54eb9df6f4c26bbec2aae2ab470b7	1	1	1798232589.7862027	{"title": "", "tags": [], "indexed": []}	1798232589789870	- Warehouse barcode scanners work offline.\n
18	s-b2dcbca779afdbe4	90a6893b83026e13d53e0663c80eb2c528902aaf66a93ff70b50f9ca66006926	1	1	1798232589.9256709	{"title": "", "tags": [], "indexed": []}	1798232589928978	- Warehouse barcode scanners need wifi.\n
19	s-25e638ff80958155	3151d3d3a38d03fe8c2af36ce11562531c486994f40dde33de168d9b5ebfeb7b	1	15	1798232590.1412284	{"title": "", "tags": [], "indexed": []}	1798232590142893	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
20	s-25e638ff80958155	e27b5e0086ce034a60724a26f68b1fa0a37daacd1ddaee99976d7e6341a160fb	1	16	1798232590.70165	{"title": "", "tags": [], "indexed": []}	1798232590703413	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
21	s-5e7e98d5907b803a	5a5787f3e5a2d3f832c03bf2a123c34396272802d794d25afaa0ecf0450edc41	1	1	1798232590.865089	{"title": "", "tags": [], "indexed": []}	1798232590865089	Always sign commits.
22	s-7c113b82e7d30b81	d23d2e1307cc6a64525811c67f3d14772bca0f6411283c2fa48b420350b4ab6f	1	1	1798232591.030413	{"title": "", "tags": [], "indexed": []}	1798232591030413	The cart service listens on port 8001.
23	s-2c76a6966aeda8cf	5e43ae496fe6bde5dff02832422d81b415fd5688ce5f5bef3a5dff01a9b7e48c	1	1	1798232591.172167	{"title": "", "tags": [], "indexed": []}	1798232591172167	The cart service listens on port 8002.
24	s-6cf1b1413dbba9ab	097897678ff340bf105c1022ab62e844dd49249744d9e2ee8e9cee66dba849da	1	1	1798232591.322742	{"title": "", "tags": [], "indexed": []}	1798232591322742	Releases are cut on Mondays.
25	s-7d8f582c9fdd97c3	e9d4591ea99319fe81c3281dd42b00c3a57669dfc85c940a77ea6481ca59bda8	1	1	1798232591.340184	{"title": "", "tags": [], "indexed": []}	1798232591340184	Releases are cut from a tag.
26	s-3675d35eb86a084b	edb39a029dc12761d3a3d8fb39157ef5a735a3d7857e791bf76a6437e6ee0801	1	1	1798232591.606959	{"title": "", "tags": [], "indexed": []}	1798232591606959	The office printer needs a code.
27	s-5a30d8119c2eeea3	92f4e4d299af5fd8016db92df7b092aec7483f6a3a00704159d3aaf880c0fb3d	1	1	1798232591.79222	{"title": "", "tags": [], "indexed": []}	1798232591792220	Invoices are sent as PDF.
28	s-25e638ff80958155	15225679ab57b34e45f274ee2f2f1415594bbda8ed0ad48065715e758c3af1cc	1	19	1798232591.8563333	{"title": "", "tags": [], "indexed": []}	1798232591858615	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
29	s-25e638ff80958155	3976f6d157a21967f49450d00566cd672ade881f759d38a9c79ef5f5bf61ea70	1	20	1798232591.8859348	{"title": "", "tags": [], "indexed": []}	1798232591887938	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
30	s-25e638ff80958155	15225679ab57b34e45f274ee2f2f1415594bbda8ed0ad48065715e758c3af1cc	1	19	1798232591.9151824	{"title": "", "tags": [], "indexed": []}	1798232591917033	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
31	s-2df59a01021f37a5	6d21bc8a9020f0a40d47b9d527ebebc2a6c269d716f14ff542f25856123fa083	1	1	1798232592.230854	{"title": "", "tags": [], "indexed": []}	1798232592230854	Prefer short commit subjects.
32	s-ab93484caec6ba71	11c17eab99bc86a805909d083aeb3eb56e9792c94822c999c155618912ba19ba	1	1	1798232592.371541	{"title": "", "tags": [], "indexed": []}	1798232592371541	The ledger keeps amounts in cents.
33	s-f73e6f171b370870	ee8b51c58842295b527497f47549a480b6c9388d90bcea287242a51c90b53935	1	16	1798232592.40021	{"title": "", "tags": [], "indexed": []}	1798232592402995	---\nname: ledger-keeps-amounts-in-cents-b3c36ce8\ntype: project\nkind: fact\nauthor: "Maintainer"\ncreated: 2026-12-25\nlast-updated: 2026-12-25\nsupersedes: []\nbelief: p-844f863d5c5c7642\nstated: 2026-12-25T21:03:12.371541Z\nconfidence: 1\n---\n\n# Fact\n\n> The ledger keeps amounts in cents.\n
34	s-732439ea41734787	7a5180951dd61099cd688c64908f704554a71754e0d45a00678e8e6da077c83d	1	1	1798232592.831018	{"title": "", "tags": [], "indexed": []}	1798232592831018	The beta ends soon.
35	s-f38084bea5255fdf	b00ab9511e4b857503f9f8c6dff13dc7994a1bd1ccf8a7a0305dbb999f8a5c0e	1	1	1798232592.844972	{"title": "", "tags": [], "indexed": []}	1798232592844972	Search runs on one node.
36	s-794185e7d67a3c72	1f6e17caf70cb1fcd8d799f7fc225615b982e0483f9b7e045f800af3f7f389ad	1	3	1798232592.924794	{"title": "create_entities", "tags": [], "indexed": []}	1798232592924794	warehouse (thing)\nwarehouse: Ships on weekdays\ncourier (thing)
37	s-aee8f7f75a90e30f	83e0c424e744bd1d41271e96a425282f8d8060d52ac79d41e5f626ab133cce40	1	1	1798232592.936663	{"title": "create_relations", "tags": [], "indexed": []}	1798232592936663	warehouse hires courier
38	s-25e638ff80958155	d7d26e16640c24ccf465827b1f0941897115a97405130fa4ed248a0ae703cea5	1	25	1798232592.9798188	{"title": "", "tags": [], "indexed": []}	1798232592981794	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
\.


--
-- Data for Name: source_names; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.source_names (name, relation, snapshot, tx) FROM stdin;
agents	is	1	1798232586637458
memory	is	2	1798232586641576
memory	is	3	1798232586668199
carts	is	5	1798232587495893
prices	is	6	1798232587500341
memory.archive	is	7	1798232587925314
memory	is	8	1798232587936003
prices	is	10	1798232588331587
memory	is	11	1798232588365516
memory	is	15	1798232589605469
floor	is	17	1798232589792986
network	is	18	1798232589931548
memory	is	19	1798232590144826
memory	is	20	1798232590704602
memory	is	28	1798232591860174
memory	is	29	1798232591889646
memory	is	30	1798232591918582
ledger-keeps-amounts-in-cents-b3c36ce8	is	33	1798232592421942
p-844f863d5c5c7642	is	33	1798232592421942
memory	is	38	1798232592983407
\.


--
-- Data for Name: sources; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sources (id, uri, type, origin, client, person, tx) FROM stdin;
s-96a116db9f95bf4e	file:///tmp/particles-release/shop/AGENTS.md	rule_file	user			1798232586628560
s-25e638ff80958155	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/memory/MEMORY.md	memory_file	agent			1798232586632566
s-5758432c5372e468	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/first.jsonl	transcript	user	claude-code		1798232587466950
s-be12fc842ef6be95	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/memory/carts.md	memory_file	agent			1798232587487198
s-d982516281c69f71	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/memory/prices.md	memory_file	agent			1798232587488470
s-9d8588f86e2e8c13	file:///tmp/particles-release/home/.particles/claude-code/projects/-tmp-particles-release-shop/MEMORY.archive.md	memory_file	agent			1798232587921887
s-205cc0c044334a5c	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/second.jsonl	transcript	user	claude-code		1798232588274100
s-cf78607fd01da478	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/regretted.jsonl	transcript	user	claude-code		1798232588780183
s-893bb36513800989	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-blog/elsewhere.jsonl	transcript	user	claude-code		1798232589138020
s-44a3913b1f9aad43	file:///tmp/particles-release/claims.jsonl	claims	user			1798232589422058
s-54ce2954cc2b5cdc	file:///tmp/particles-release/talk.jsonl	conversation	user			1798232589615252
s-dec1266515d0ee87	file:///tmp/particles-release/floor.md	note	user			1798232589789870
s-b2dcbca779afdbe4	file:///tmp/particles-release/network.md	note	user			1798232589928978
s-5e7e98d5907b803a	particles://assertion/5a5787f3e5a2d3f8	assertion	user			1798232590865089
s-7c113b82e7d30b81	particles://assertion/d23d2e1307cc6a64	assertion	user			1798232591030413
s-2c76a6966aeda8cf	particles://assertion/5e43ae496fe6bde5	assertion	user			1798232591172167
s-6cf1b1413dbba9ab	particles://assertion/097897678ff340bf	assertion	user			1798232591322742
s-7d8f582c9fdd97c3	particles://assertion/e9d4591ea99319fe	assertion	user			1798232591340184
s-3675d35eb86a084b	particles://assertion/edb39a029dc12761	assertion	user			1798232591606959
s-5a30d8119c2eeea3	particles://assertion/92f4e4d299af5fd8	assertion	user			1798232591792220
s-2df59a01021f37a5	particles://assertion/6d21bc8a9020f0a4	assertion	user			1798232592230854
s-ab93484caec6ba71	particles://assertion/11c17eab99bc86a8	assertion	user			1798232592371541
s-f73e6f171b370870	particles://repository/j-28f8cf2f37b96ca0/.claude/memory/project/ledger-keeps-amounts-in-cents-b3c36ce8.md	memory_file	agent			1798232592402995
s-732439ea41734787	particles://assertion/7a5180951dd61099	assertion	agent	test		1798232592831018
s-f38084bea5255fdf	particles://assertion/b00ab9511e4b8575	assertion	agent	test		1798232592844972
s-794185e7d67a3c72	particles://graph/1f6e17caf70cb1fc	assertion	agent	test		1798232592924794
s-aee8f7f75a90e30f	particles://graph/83e0c424e744bd1d	assertion	agent	test		1798232592936663
\.


--
-- Data for Name: status_changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.status_changes (evidence, tx, status, reason, successor) FROM stdin;
3	1798232587936003	PROVENANCE_STALE	A new version of its source dropped it.	\N
4	1798232587936003	PROVENANCE_STALE	A new version of its source dropped it.	\N
15	1798232588331587	PROVENANCE_STALE	A new version of its source dropped it.	\N
13	1798232588785255	PROVENANCE_STALE	Its memory file was deleted.	\N
14	1798232588785255	PROVENANCE_STALE	Its memory file was deleted.	\N
34	1798232591191015	SUPERSEDED	The user preferred the other.	p-fe8e19358352b439
36	1798232591340184	SUPERSEDED	It was corrected.	p-2c513ed9733f82eb
38	1798232591669441	RETRACTED	The user withdrew it.	\N
39	1798232591811535	RETRACTED	The user asked to forget it.	\N
39	1798232591868948	ACTIVE	The user undid that.	\N
22	1798232591899390	RETRACTED	The user asked to forget it.	\N
23	1798232591899390	RETRACTED	The user asked to forget it.	\N
\.


--
-- Data for Name: term_counts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.term_counts (term, holders) FROM stdin;
file	2
edit	3
rule	2
hand	2
generat	2
never	2
mail	3
hour	3
everi	3
drain	3
queue	3
now	6
commit	4
alway	7
run	3
linter	2
pytest	4
tool	3
q	4
bash	2
valu	2
total	2
valueerror	2
cent	3
error	2
fail	2
src	5
tmp/particles-release/shop/src/calc.py	1
temporari	1
particl	1
py	5
shop	1
releas	3
calc	2
done	1
chang	1
src/calc.py	1
pass	1
expir	2
cart	4
day	2
src/prices.py	3
load	3
price	3
12	1
top	1
0	1
00000000	1
25	1
end	2
top.0	1
2026	1
2026-12-25	1
fold	1
thank	1
民	2
用人	2
币结	2
币	2
订单	2
算	2
单	2
结	2
民币	2
人	2
单用	2
订	2
用	2
结算	2
人民	2
friday	2
deploy	2
number	2
spell	2
titl	2
written	1
tape	1
backup	1
night	1
drive	1
nine	2
open	2
desk	2
support	2
warehous	7
work	2
barcod	4
scanner	4
offlin	2
wifi	2
need	3
short	2
sign	1
listen	2
servic	2
port	2
8001	1
8002	1
cut	2
monday	1
tag	1
offic	1
code	1
printer	1
sent	1
pdf	1
invoic	1
subject	1
prefer	1
keep	1
ledger	1
amount	1
beta	1
soon	1
search	1
one	1
node	1
thing	2
weekday	1
ship	1
courier	2
hire	1
\.


--
-- Data for Name: timeline; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.timeline (number, id, alias, scope, tx, source, snapshot, line, session, agent, date, kind, call, outcome, command, role, files, errors, started, passage, text, is_copy) FROM stdin;
1	94b6b6efdd3175ba6c96e810	9c56de52d7451c6f754f7ac9	j-28f8cf2f37b96ca0	1798232587471794	s-5758432c5372e468	4	1	first		1798232587.253367	prompt								t-63ecbda3f8f52445		f
2	ad2ffd6a5ec3f69fb8370f4b	21020556170f2808242e559a	j-28f8cf2f37b96ca0	1798232587471794	s-5758432c5372e468	4	2	first		1798232587.279299	call	first-2							t-16389743063bbf3e		f
3	10f11495bfba0d2272a838e7	d59ff8e24d7f3284bb0bd26d	j-28f8cf2f37b96ca0	1798232587471794	s-5758432c5372e468	4	3	first		1798232587.305046	result	first-2	failed	pytest -q	check		ValueError: the total is off by a cent		t-1530304af12c33aa		f
4	b5afae3a41cc3dd0d554f22c	4766d9348fa676da76c69fca	j-28f8cf2f37b96ca0	1798232587471794	s-5758432c5372e468	4	4	first		1798232587.332428	call	first-5							t-69835e00d908fb61		f
5	88382f6df6fa3e9ca499567d	ad41ab67bf864b42e5b99402	j-28f8cf2f37b96ca0	1798232587471794	s-5758432c5372e468	4	5	first		1798232587.358676	result	first-5	passed			src/calc.py			\N	[passed: Edit]	f
6	3f91060576b6772a5a9ccb6f	c8abc67636a88b450a764bc7	j-28f8cf2f37b96ca0	1798232587471794	s-5758432c5372e468	4	6	first		1798232587.38172	call	first-8							t-092f5ec810ff19ac		f
7	1e388f47d82a60023d915caa	8ae9d570b36bc87d833301b3	j-28f8cf2f37b96ca0	1798232587471794	s-5758432c5372e468	4	7	first		1798232587.407623	result	first-8	passed	pytest -q	check				\N	[passed: pytest -q]\n1 passed in 0.10s	f
8	c86c744e439dc988eba046d4	d7ce37f8b31e74cce5199d19	j-28f8cf2f37b96ca0	1798232587471794	s-5758432c5372e468	4	8	first		1798232587.42976	reply								t-a695e5428e4dbbed		f
9	c6f8484e1429af0c949163cc	70079ad28d675f81c3a6d070	j-28f8cf2f37b96ca0	1798232587471794	s-5758432c5372e468	4	8	first		1798232587.42976	stop								\N	[stop]	f
10	63d52c8a0e5ec83efc173e80	8f63c4a05ee3653918deca6a	j-28f8cf2f37b96ca0	1798232588322811	s-205cc0c044334a5c	9	1	second		1798232588.2313766	prompt								t-47f9c1b3f99a40f5		f
11	f47c5247a15d4ea80ed4f085	a935554d335cdf955b406c0f	j-28f8cf2f37b96ca0	1798232588791680	s-cf78607fd01da478	12	1	regretted		1798232588.745308	prompt								t-9e742f9e0940a036		f
12	5c25c7c6915c7e5017455e4c	e9b8502a87e2a1bca4ed9b06	j-18e39d70574a6022	1798232589147055	s-893bb36513800989	13	1	elsewhere		1798232589.0974793	prompt								t-d31ab6d9769eb0e7		f
\.


--
-- Data for Name: token_use; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.token_use (token, minute, requests) FROM stdin;
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (id, hash, person, may_write, projects, created, revoked) FROM stdin;
k-fe9041409dbb	fe9041409dbb71381d4a59bed3e1b5658ae29d11b3d0ed4e284233203b7f8711	reviewer	t	\N	1798232595.097281	\N
\.


--
-- Data for Name: traces; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.traces (scope, type, name, head, place, successor) FROM stdin;
\.


--
-- Data for Name: tracking; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tracking (source, tx, mutability, fetch_policy) FROM stdin;
s-96a116db9f95bf4e	1798232586628560	MUTABLE	LAZY
\.


--
-- Data for Name: transactions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.transactions (id, at, actor, action, person) FROM stdin;
1798232586628560	1798232586.62856	particles	rules	
1798232586632566	1798232586.632566	particles	harvest	
1798232586637458	1798232586.637458	particles	extract	
1798232586641576	1798232586.641576	particles	extract	
1798232586666133	1798232586.666133	particles	harvest	
1798232586668199	1798232586.668199	particles	extract	
1798232587214026	1798232587.214026	user	rules	
1798232587466950	1798232587.46695	particles	harvest	
1798232587471794	1798232587.471794	particles	extract	
1798232587476259	1798232587.476259	particles	learn	
1798232587487198	1798232587.487198	particles	harvest	
1798232587488470	1798232587.48847	particles	harvest	
1798232587489869	1798232587.489869	particles	harvest	
1798232587495893	1798232587.495893	particles	extract	
1798232587500341	1798232587.500341	particles	extract	
1798232587523598	1798232587.523598	particles	drift	
1798232587921887	1798232587.921887	particles	harvest	
1798232587925314	1798232587.925314	particles	extract	
1798232587934810	1798232587.93481	particles	harvest	
1798232587936003	1798232587.936003	particles	extract	
1798232588274100	1798232588.2741	particles	harvest	
1798232588279137	1798232588.279137	particles	harvest	
1798232588281370	1798232588.28137	particles	harvest	
1798232588283429	1798232588.283429	particles	harvest	
1798232588322811	1798232588.322811	particles	extract	
1798232588331587	1798232588.331587	particles	extract	
1798232588363928	1798232588.363928	particles	harvest	
1798232588365516	1798232588.365516	particles	extract	
1798232588390216	1798232588.390216	particles	drift	
1798232588403977	1798232588.403977	particles	harvest	
1798232588780183	1798232588.780183	particles	harvest	
1798232588785255	1798232588.785255	particles	harvest	
1798232588791680	1798232588.79168	particles	extract	
1798232588821557	1798232588.821557	particles	harvest	
1798232589138020	1798232589.13802	particles	harvest	
1798232589147055	1798232589.147055	particles	extract	
1798232589422058	1798232589.422058	user	deposit	
1798232589424420	1798232589.42442	particles	extract	
1798232589603395	1798232589.603395	particles	harvest	
1798232589605469	1798232589.605469	particles	extract	
1798232589615252	1798232589.615252	user	deposit	
1798232589674041	1798232589.674041	particles	extract	
1798232589789870	1798232589.78987	user	deposit	
1798232589792986	1798232589.792986	particles	extract	
1798232589928978	1798232589.928978	user	deposit	
1798232589931548	1798232589.931548	particles	extract	
1798232590142893	1798232590.142893	particles	harvest	
1798232590144826	1798232590.144826	particles	extract	
1798232590321406	1798232590.321406	particles	model extraction	
1798232590651544	1798232590.651544	particles	contradiction check	
1798232590686090	1798232590.68609	particles	contradiction check	
1798232590703413	1798232590.703413	particles	harvest	
1798232590704602	1798232590.704602	particles	extract	
1798232590729333	1798232590.729333	particles	consolidate	
1798232590865089	1798232590.865089	user	assert	
1798232591030413	1798232591.030413	user	assert	
1798232591172167	1798232591.172167	user	assert	
1798232591178414	1798232591.178414	particles	reconcile	
1798232591191015	1798232591.191015	user	review prefer	
1798232591322742	1798232591.322742	user	assert	
1798232591340184	1798232591.340184	user	supersede	
1798232591606959	1798232591.606959	user	assert	
1798232591669441	1798232591.669441	user	retract	
1798232591792220	1798232591.79222	user	assert	
1798232591811535	1798232591.811535	user	forget	
1798232591858615	1798232591.858615	particles	harvest	
1798232591860174	1798232591.860174	particles	extract	
1798232591868948	1798232591.868948	user	restore	
1798232591887938	1798232591.887938	particles	harvest	
1798232591889646	1798232591.889646	particles	extract	
1798232591899390	1798232591.89939	user	forget sources	
1798232591917033	1798232591.917033	particles	harvest	
1798232591918582	1798232591.918582	particles	extract	
1798232592033122	1798232592.033122	user	assert	
1798232592053339	1798232592.053339	user	purge	
1798232592230854	1798232592.230854	user	assert	
1798232592248330	1798232592.24833	user	widen	
1798232592371541	1798232592.371541	user	assert	
1798232592398631	1798232592.398631	user	share	
1798232592402995	1798232592.402995	particles	harvest	
1798232592421942	1798232592.421942	particles	extract	
1798232592491353	1798232592.491353	agent	feedback	
1798232592502311	1798232592.502311	agent	retract	
1798232592831018	1798232592.831018	agent	assert	
1798232592844972	1798232592.844972	agent	assert	
1798232592924794	1798232592.924794	agent	create_entities	
1798232592936663	1798232592.936663	agent	create_relations	
1798232592981794	1798232592.981794	particles	harvest	
1798232592983407	1798232592.983407	particles	extract	
1798232594703194	1798232594.703194	user	merge in	
\.


--
-- Data for Name: undoings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.undoings (undone, tx) FROM stdin;
1798232591811535	1798232591868948
\.


--
-- Data for Name: unlearnt; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.unlearnt (scope, session, since) FROM stdin;
\.


--
-- Data for Name: unreconciled; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.unreconciled (item, tx, is_new) FROM stdin;
\.


--
-- Data for Name: validations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.validations (file, entry, tx) FROM stdin;
src/calc.py	1e388f47d82a60023d915caa	1798232587476259
\.


--
-- Data for Name: vector_models; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.vector_models (id, name) FROM stdin;
1	Xenova/all-MiniLM-L6-v2:onnx/model_quantized.onnx
\.


--
-- Data for Name: vector_signs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.vector_signs (model, item, signs) FROM stdin;
1	1	010110001111100000011110100110011001110000010100010001101110010001011001011101100010011111001001110110011011100100011111111100001001100001100011000010000110110010010000100001010011110100111111001110000100010001001001001010001001010110010010000000110001000100100111110101100100001111101000010110110110101001010111010111000111111110100001110001111111011101011100011000100011111111101110
1	2	010110001111100000011110100110011001110000011110010001101110010101011001011101100010011111001001110110111011000100010101111100101011100001101111011010000110100010010000100001010011110110011101001010000000111001101001011010011001010110010010000000111001000100100111110101001100101111101000010110110010101001111110110111000111111110100001110001011010011101011001011000100011111111111110
1	3	111100101101010110110011110000011011111010011001011001101010010100010100010100110001101011010101010111110001001110110111010011100110100110001100111010011010111111011110010101100110010011111100100001101100110100101011010011110001010101010110100101010111010001000111110001000100110100110010101110110001010000000010111001001011101110100111100111000110100000001001100011011010111010111000
1	4	111100101101010100010011100000111011111010011100111011101010010110011000011110110011101011010101010111110001001110110111010011100110100110001100111010011011110111011110010101100010010011011100100101101100110100101011010011110001000111010110100101010111010001000111010001000100110100110010111010110001010000000010111001000011101111101010100011000110100000001001100011011110111010111000
1	5	100011001110001001011010101000110111010110000100111000110011110111111111000000100001111110101101100110001010001011010101110100101001011101100000100110011000111001010100010110101111010110001000010000010100011011011111011110111011110001011010110010101001001100101101100100101100101110001100100111010010001001100110100011000101100010111110100101010111110111011111101100101000111101110001
1	6	100011001110001001011010101000110111010110000100111000110011110111111111000000100001111110101101100110001010001011010101110100101001011101100000100110011000111001010100010110101111010110001000010000010100011011011111011110111011110001011010110010101001001100101101100100101100101110001100100111010010001001100110100011000101100010111110100101010111110111011111101100101000111101110001
1	7	110000111101111001100110000100111111110010000101010011011110010100111100011110010001110100001011110100111110100000111111100000001110111001001100010000011010110000000010001010011110100001111110100101010011001100011010001001011101001010010011101100110011000101111110110111111011011001000000000000110101001101001101111111101001110010100111110001010100001100111011000100010011000110100111
1	8	110000110100110101100111100110111011000010010101110100001010000010010110011110010000100100110111000110111110100011111110100000100010111000001000101010010100100110011100001000011100000011001110111101011110100001001011011001000101101111000011011101110110100001111010110010101011111111000000000110011001011101101011001011101001110001000001011010000110101000011111000100010010001000000100
1	9	000110010111011101101111000100111011000010000010111001111010110111011011011001100011111110001100110110111111111000110100110000001011111000000000011110000111111111000000111000011101110011101110100101010010110000001001000001011001011011010011000001100010100001101110110111111100000110000000010100111000101011100101100111001111010101110101010011110100001000100111000101000111000100001110
1	10	110000111101111001100110000100111111110010000101010011011110010100111100011110010001110100001011110100111110100000111111100000001110111001001100010000011010110000000010001010011110100001111110100101010011001100011010001001011101001010010011101100110011000101111110110111111011011001000000000000110101001101001101111111101001110010100111110001010100001100111011000100010011000110100111
1	11	000011100100010100011101000101011011101110010100011101100111011100101111001110110100111100111100000110010111100101010110110000111110111001100000110111010110011101011000010011101101000001010010000000011100011100011010010101000001101110000011110111110111111001111001110110101101000010100001100000100010100100001011011010001011110110110100010011101100001000100101011010101100100100111011
1	12	110010111100111001100111100110011011000011010111111100001110010010110111111010010000101100110111000010111110100011111100110000000010111000001000001110010111100010011100011000011110000011001110110101011110100011101011011001000111101011000011011001110110100001001011110011111011110111000000000110111001011101101001101011101101110001000101011010000100001000111011000100010010001100000110
1	13	011100010011010010000001010010011010111010010001111010001111100101101100011110010010000100011000011111001001010010010100111000100011110101110011101010101111111111110110011000101101010011001110010101110000111010011000110001111101100100011111100001011100010001000111101001001101001111001000001110110100111000111000111101001011101101110000100100100011111110100101010000010101111010111010
1	14	011110010011011110001001010001011010111000010001111011001111100101101101011110010011100100010000011111001001010010010100111000100011110101100001111000111111011111111100111000100101010010001110010101110000110010010000110001111101100100011111100001011100010011000111111101101101000111001101001110110101101000111000111101001011101111110000101100100011011110100101010000010100111011111000
1	15	010110111011011000101111101111000011000110000011100100001010010110111000100010000001101110100101110010111101000000010000111100000010010101010110111101110111111011000000010001011101000000101110110111011111111111100000111001001101001011000011011001110011010100011111110110111011100101000000010010101001011111100001100111100111011111000101011001110111001000110101001011010111001010001010
1	16	010110011011011000101111101111000011000110000011100100001010010110111010100010100011101110100111110010111101000000010000111100100010010101010100111101110101111011000000010001111101010000101110111111011111111111100000110001011101000111000011011001110011010100011111110110111011100101000000010010101001011111100001100111100111011111000101011001110111001000110101000011011011001010001010
1	17	011100110101000100011001110100111011101010111101111101010011110110000100001100110001001111010101010111000011001010110110110001100111100101001000111010011100111101010101011001111101010010111100100001111100101110101011000011010100001101011110100101010111110011000011110100000000111101110111101000110001111000000010110101001011111100100111010001000001100100010001100110001001110110011000
1	18	010100110011010110100110001111011010000111010110110100110010110001101001001110100100000110011100100110110001001111010110110000101101100101010110110101111010010100101101000011111100110011011100010011011100001101000010000011011111111111110111100000000111111000011011101100101111000011110101100001100110010000011011100110001111111001101100010001100111010110110010001000101000111110111101
1	19	010110111110101001111011101111010011101110000111000100001010010110110110110010000010101110100101110110110001000000001000000100100010010101010100001101110011111101001100010001111001011001001011110111011101011100100100110001000101001011000111010101010010110101011111110110000011100101001101011010101001011110000001100111100011101111000101011011110101001000111101001110011011000001001000
1	20	110001100110100011010111011011010011101000000110100001110100001010100100100011000011010111111000000111010000110000111001000010100100010100000101001100011011011100101111100011000111011001001011001000001101010100001100110011000101111101000101111100010110101001101001011101000110101110111101111111100101111000000011111000100001101111110111011010101101010000011110111110110001100111100100
1	21	001010000111011110110000110000010111111100010011110011110010110101101001000110100111101110111100000110000101000100010101111001000001100000100000111000001111110001110000100011101011110110001000011111111000111111001110010100010001000101010001101100111101000000110111100101100000101100011001000101000000110101010011110101001111111010101111001000110101010100000011111101010010011110110101
1	22	001010000111011110110000110000010111111100010011110011110010110101101001000110100111101110111100000110000101000100010101111001000001100000100000111000001111110001110000100011101011110110001000011111111000111111001110010100010001000101010001101100111101000000110111100101100000101100011001000101000000110101010011110101001111111010101111001000110101010100000011111101010010011110110101
1	23	110001011001100010101101100100011000010110111100110101100001011000110111110100111001011000001101010100011111001100001110111101100011000101101011110011001100111000110010000001011101110011000110011100000110100111101010101101010000001110110010000101011110000001001001001000111101011100011101000000000100110000111110110011001111110011100010100101101101111100111110000111000010101110011011
1	24	110001011001100010101101100100011000010110111100110101100001011000110111110100111001011000001101010100011111001100001110111101100011000101101011110011001100111000110010000001011101110011000110011100000110100111101010101101010000001110110010000101011110000001001001001000111101011100011101000000000100110000111110110011001111110011100010100101101101111100111110000111000010101110011011
1	25	011011010001100001110111111000010011111010100010110001111101010111010001001111010011010111101001011010100010001111100101111011101110111100010101010011101011100010110001100000101100000110111111001010101001011100001100000000110010000101000100100001111101111000111000100001001110111111111010011001111111000000011010110001100111001010101100100010111111101011011111011000000010111001011111
1	26	000011011011000000011010100000001101110110111110110011111000110101000010110000101111000100110100000111110101001000010101111001000001100101001000110110101101100100100010011111101001110011111000000011001101011010111100010011011000100001101011110110011010110001100111110110010000101110001101010100000001100100101111111110000010001001111111010100100101011000111110000101010010000010011111
1	27	000001000011100110100100010000001110110001010000000011001111111011111001111010100011010110100000111111100011101000011110000000100001100101011111111100111111111001010100100010001101000111100110100001011011010010111010010100110000001101000010010111010101111001011100110000010111000101010010001101101101110010111101001100000100001101100110100100111011101110101001100010001110101010111000
1	28	000001000011100110100100010000001110111001010000100011001111111011011001111010100011010110100000111111100011101001011110001000100001100111011111111100111111111010010100101010011101000011100111101000011001011010111110010100110000001101000010010111010101011001011100110000110111000101010010001101101101110010111101001100100100001100100110100100110011101110101001100010000110101010111001
1	29	110001000011100010100010011001101110111000010000101011000111111011111001111001100001110100000000100111100011101000011111000000101101100111000111111100111110110000010100100010010101000011100111101101001001010010111010010101110000001001100011110111010101010011011100110100100011000111010011001101101111110000011010000100000100001100100111000100110101100100001001000000111110101010111110
1	30	110001000011100110100000011001101110111000010000101011000111111011111001111011110101110100000000100111100011101010011110000000100101100111000111011100111110110010010100100010010101000011100111101101001001010010111110010101110000001001100111110111010101010011001100110100100011000111010011001101101111110000011110000100000100001100100111000100110101100100001001000000111110101010111010
1	31	101011011011000000011000100000001111110110111100100111111000110100000111111110101111001100110100010111110001001000010101111001000001100101001010110010101101110100110010001111101001111011011000001011000101011010111100010010011000100001101010110110011010110001110011110110110000100110001101010100000001000000101111111111000010101001101111010101111101011000111110000101010010000010011111
1	32	010010001111111001110011101100010101010010110110001001011011110011111100001101100000111111001011000111001110100111110100110100101100111001111101010111001001001011100010110011101111010010000110010110000000111100011110011111110001000011110010110111111011001100100101101101110100100101100110001101100100000001011000110110000110110011110010000001010111011000011011001101001000111111101000
1	33	000000000011000010101100001100011110111010011001110011001111101101000001101110110001010010000101000111000001100011010111110001100110111011111001010000001111111111101100000100001101011011001110100011111101111101011001110111010110001111011111111001110011001001011110100000100011110110001000111011111101000010011110100100001010011101110010101100100011101100000101010011111100101110110100
1	34	000000000011001010101100001100011100111010011001110011011111101101000001101110110001000010000101000111000001100010010111110000100110111011111000010000101111111101100100000100001101011011001110100001111101111101011000110110010110001111011111011001110011001101011110100000100011110110001000111011010101000000011110100100001010011101110010101100100011101100000001110111111000101100010100
1	35	101011000111011000011101110010011010111110110001010001110111000111010001100111111000001100011100010111000001000100110110111001100000100000000010110110111000110110110100100011101011100010100110010001010010011111101111110011110001100111010010101100011111100000010101000101110001011000010000100101000001010100011010111001001001110011100110010000101011110100101111101101011010011110100011
1	36	111010101111001100011101100111110010111111110000010001110001100111010011100011101000001001001100100110000001110100010110011000001000100000100010111100011100110110110010010011001110100010110110111100000110011100010111111100110000100101010110101110011011100000110111010100111110000001010110110101110011010001011010101001001101111011110100010001101010111101111111011101001010011110101011
1	37	010001000011100000111001110111111110101000010000000000101100010111010001111001110011111110000101000100100010100000110010000000100101110000010101110110110110111110010011001010111111010010101111101011001001100000001010010001111000001111100111011101011101110001101101110110100110000101010010001001111011010011010010001111000110101000100111100100110011101101001000110010100101110000110110
1	38	010000011111010010111100100000111011101010000001110101101000010101110001111010001110111111011001101110100010110010010010010000100000111110011101010100111111011111010010010101101101001010001110000110011011001100111100110001110101011111000010111001111110010101001111111110001101010110100010101011101011100010110010001110001111101100101010100001010001100111001001100011000010110010111011
1	39	111111001110011011110010101010011101011001110000000101010111010010110101011001100001000100101001010111010100000110111111100100001001110011110100010101111011000101111010011011101111101111010100110110010101010000001110100011110001110010000110000111001000010000000101101101011101001000100111010101100010001010010100100010000011110101110110100111010111011100111111001111001000111111001100
1	40	010000101110010001111001010010010000111000101001111101011001010010110111101010100010101010111001011111101001111111010001110101100010010101110100011000101101111110111110011101111100010010001111011101001100101000111010101011010101001110010110010000110100101000001001000100111000010101100011111101111001101000100010010110001011111101110000100111100111001001111110000110011010001001011010
1	41	001010000101011100010101110011110100000000011000110011100011010111101001011111101010111100011100000101001011000010110111110101000011010100000110111010001111010001000000010110101000110100001110011111111000101111001110000011010000000101111110100100000111101000110011100111110010100001001111101101010001001001011011010111101110111111011111001011100001001100110111001110111010001001001000
1	42	100110001011100001101110000010111101000011100100100001111010101111101010011110010001010010100000111110110101100011001001010000001011011100010010100010001000110101010100011000011111011111011000110011111110000000111000001100010011100001111101111101010011011101010011110110010101101001001001001100011001000101010101011000000111111101010110100101110001011100101101111101101010001010101000
1	43	010100100010110110000101010110010111101010000100110001110100101110010011011010110100010100100000011111100001100100010000110100100010100111010010001001011110111101000000010101101000100010110101001111111001110000110010010101011001101001001111101100000100011011001110110100001001000110110111011001110110101110111011000101000010101101100110010001100101101101101100000111001100111010011011
1	44	111101000010011110000101011000010111101010010001110011110010111000010101111110110000000100100000011111100000001110010000101101100001100010010000111000001110111111110100000111101001001010111110110001111011111011111001000101111000011101010110101100011111010011011111000100111001000100010011001001100100110100010011111000000010101111100101001010111101110100101101000011001100111110101101
1	45	010000100110011011000101010010111101111010010011010001001100110100000010011010110101110100001100110101000000110100000101100000100111100101010111101000001110111101010001000100111110110010001111100001110111110001001110010001010101001101001011111100000010011001010111011100011111010100101111010000100010111110010011101100000011111101100110100011100100100100011111110111000000011010110111
1	46	000101000010010111000100011000011111111010010011110001000110100100000001011110110101000111100100011111000000010100010101100101100111101101010000110000011110111111010000010100001110111010111101101001111101111001101001110001010101011111011110101110010101010111010111000100101001010100100110001000100000010100111111101100000001001101100111110001110100110100001001010111001110111000110010
\.


--
-- Data for Name: vectors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.vectors (model, item, vector) FROM stdin;
1	1	\\xc729ce2626dbd1f21829233b33cdc8fe92d5d907230f11df1df4e72b1bd5f3471bf1fc1a3a0ee9f1ebeae030f82cebd0d611e2f6cc1e2eed061421e1e90ec7f9fd24ec0c07eedb19f0360829e81c01ddd1ce30f6ef272c145731e2fc5af7b10d0715df3e06ebff4835ff3c2b15eaeb14ddc1dd09002404162c0f1038d7c7f80029e8f7222bf2dfedcf2448f6e9fe4417dffbeff712f0ddfad64f34d24501f8bb3dfdcf33d6f2f2e40af2d2fbd921fb04fcee16514617f50cffd202145647061be8ec19023fdfc0fdd400c7c4fd36f2f1ec1000d90dcbeb0bdfef2bd905d1d90005ddd627c60bdb0233c5e721e7e213d8d9e29dedb8e00f53f8faf551d0fce326d99904a1e80f42550d51f72ee8190feefc07fbc4ef811325211327f305ffb9e6de07f30c1cf70024d6051ef513ea0acade1bf922fd090e0ff214d3282b37c800df0b13550c2e0a031af11aeadfe1e009282fbee0ea09051a21014809d62e1215f31fd6111c02f6ebfe1708f8aaf026c2eddb050d113432013e3c3efc162b2deb
1	2	\\xc43ec6322ad3b5e92738273e33c2a4ec8dd1d60e020827e424e5f13514c2ee441afefd2c3d0ef3f7e2ecdd26001214bfd416dafbc20a36e406290fdddc0ac609fc34f7130be8d911df3b012af11e00e2ebd232ebf4373e1f642cdbea56f5b40c050aea401fea014845003f33f8e5eb0ce0c6c717fc33e426340e162fc2c30c0031d8021129e9e7ebd01372fc05055142da0411d80ae9ccf6e44036da4ff7f3c23dfeca35bfe7fdf610e8ddf4da18fb01e3e826534a28e91513bffc144b42fa24cffd1efb55d3b9dacce5cab5033100f8f91708dc06baf11edb032fe20dd1e40008ced21fc318d51329baec1ceecc17e3dee78be2c5f124570bf4e147c0f8dc1bbc880aa8e41d39600c5eea35f104f3e80c1ee8d907812b1b33152df913f3b8e8df1700302ff6061edcf723f424e609b5e325032e030e01fc0122d5232f3acf00db0d175b2227061718e82ce0e1e0d10d4321b1e0f729f82a13fb5df2d6300203f929dc1620fdd905fd0c1cea9eec2dbdf3d801160140330b4a443d0f0f2620f9
1	3	\\x08193736f59d4ca34413e429ee0dda07039c0301d7f01808080ad7fddccdff150cea361d3f1313e721def62610f9f40ffd1d26e0fe0825fc0be00cf7ed31af2500c8f2160008ddffe817ff11fedd0622f5c2fa262ce01df30700f922fa3ed504d931b04a303b020df8ced625cdf4040149eb191adf441d45e40dabad1b025e00e51c38f002c5ef5121dcc3f80a13c4d94d1d23d624c2dc160bd533f3163003241526ea261e2209f8b905e421eb1f38c0fb011aefec36eff82b24152d151de9d541ebe7f5f91828f31b24e2e20609f70ffbe90ace4dee5108e23599f0121f1b00cfb98839e50bfb27f93a811ae33b1fc444dfe941d324e849d70e020bf40bcbdfd845b4e2de432a570205fce9f604ebd3bc29edd3174ee745feec091df4f01cde46f52a053bdf1a1da3c8c541e60cd0f5c1f2ede1dbf122ac19322ddfe405a70004c6322943f0574b14fc5de9f703311105d8a9010a16d0d8ef111eeb15f7edecc4eeccd112b4da1a22e1e0f42d0ab1310afd15fd072218dd28d709280af7fceb
1	4	\\x0b0c353af28631a04112d235da1ad521f6a7f500e7f5130c04f9e3f7d3d6070b12e53718441113e71bf3fd212315eaf70b3037df0d062bfd1ce50fefe72ec01a01c7ed1517e6d6fcf418022200d20228eed304253be01ffa0505f12cfc3add05da28a03f2f260207ffc5d72bc0dd040a50f01a26df401045e008a3a52d095a00dd1432e300c3fb581ac4b6ec1217a1b9583324c518d4d21502f437060133f335111bf124302a0bf8d606e526d41739bbfaf02be1fe55f3fd2e11ff291a30eed547eaf307f12042ed2b23e6de0e04f11df7e20cb541dc4d22df2e93ee24222600ccb9812ffdfbef3e083c831ddb3d2ece3fe8f344ce1bf032d912170ef90ed1ddea41c8d5e54a2845f611faf1fc06eec4cb21eee22f6ee433f0ed1923fbfa1ac749013ff023dc001299cfce52db1ccbdcd0e6ecebdde720af182c3fcddb14a200fdca3d2e41ef584f0e0963e714ea38f80dc6b6f70710d8d6e00029e119dce5f4cfe7d3e615a0d42a29d5d2eb2510b5351b030df8022309e228d70a2002fbf1f3
1	5	\\x13dae2c95916c9fa02121cf9dee610fad801fb2b0bfe29f612db2acdfbc6141bee421502fb31f83830cbf1e8ce03f5d02f0516eaffd3184efcd5120c342ccf24061d30151e050f0395f4a9f7e2fc17f4abfef8011113274756cb3bc73321f81b18e4b83509dbe7fa17da10f9e5e014fa1b40da02db03f2095128e15299da200038fee009f70a0702da043bf0d2fbddd007f7f3190400bd061ce6dadc03140df0f22fe425c802fac0f02ace062de90ffb3414220dde30c72a1abdb9f61c00deccc908e5d3f1dac331fe2be7fce14d10cf2804c31a11183013cf354d261eed090018c21e560d1bc7cbfe00f92717fc52c31e1ce2d927f12dd206f4eb16a2ed2011b1a210cd2c2ccb1102f9e506e7d132c51e2ff3ea55eb0d132bd0dddd1b3df4de10be9f1e1613e210d6fa07bffca124ffc3420dffeb083eef1ae6b5f3252ec200ef33d91a3bf5edd509d05500050551b523d5d30dfa20fc37f9226c7f0f32eb120425d62d0419563d19ff0c38f8f611b008ace9fd0f67320de60d1000f3a5cf54
1	6	\\x13dae2c95916c9fa02121cf9dee610fad801fb2b0bfe29f612db2acdfbc6141bee421502fb31f83830cbf1e8ce03f5d02f0516eaffd3184efcd5120c342ccf24061d30151e050f0395f4a9f7e2fc17f4abfef8011113274756cb3bc73321f81b18e4b83509dbe7fa17da10f9e5e014fa1b40da02db03f2095128e15299da200038fee009f70a0702da043bf0d2fbddd007f7f3190400bd061ce6dadc03140df0f22fe425c802fac0f02ace062de90ffb3414220dde30c72a1abdb9f61c00deccc908e5d3f1dac331fe2be7fce14d10cf2804c31a11183013cf354d261eed090018c21e560d1bc7cbfe00f92717fc52c31e1ce2d927f12dd206f4eb16a2ed2011b1a210cd2c2ccb1102f9e506e7d132c51e2ff3ea55eb0d132bd0dddd1b3df4de10be9f1e1613e210d6fa07bffca124ffc3420dffeb083eef1ae6b5f3252ec200ef33d91a3bf5edd509d05500050551b523d5d30dfa20fc37f9226c7f0f32eb120425d62d0419563d19ff0c38f8f611b008ace9fd0f67320de60d1000f3a5cf54
1	7	\\x0e26bdf0e4f03a3f0813ef0f264f0febb8254cd2e63a43f5eae0ee16f8c12b5e390b6750011cbdbc5bf4c7f4db0bc205fc02f0ef0c0eed180d0d3ab0ed29ca3a00f10c341a19ead5c2070a2a14f1bb09fdede023423ae654f9b8ecc809fe222b1605d920f2e60223310a0ee932f3c8d2f7e85d0c297f1b1423edc2edfaf3cf00290816df1e0810ccc61cf4ec051ddcd9d71ff5f4eee0d21b17d531f93b03cce1f5ebb8e6c3ec02d0c8db0bf726c5c72d001a4ce617c7f6edfe21250d182b0eef2efef202e55ed41adcf0060afcd41609f8fec71037a438d4d7dc2ac7d903c9002e3eee42ca8e20f506e5f409ffd54e3c0cbd110fb2ea170dd9f95f19f3c8e329b5001227061342de2c44fc161e2c391000ff1c12e4140ceaf00cabc5edcad6ffefcfe9f1cded3d0bef1bec20d8fb311ffc0adeed1003d3643b030b0f30010e0035e7f4071d18ccca02f009f0f9040e3f0006f8bafd48eb07ed30d9d0dcc84a08d5ce210111fc1e03ecfddf04aef0fa06b6a7340afcf7ff3403dd05edc20e432f
1	8	\\x183ef3e8edc43b5eff25fcde1c3bfb04db1513ece5053c2b2dd9c42115e50a481ef04c2fc7dfd9f960f5be0ae732e53e2c10fb30f7efbde72dfb4b81fff7f9fb03b3fc27e52f24f4f81e22113bd8e60600abeafa27c6fc35eea61614dc1a1d13dbf8d80714e11b3326082aef0dd6f9c705254a0e2d7603ed36fae4f3c8e00c00ebf81cdf2c0513f9c8f6dce41e00ebf20bfe21f529ace611da0afdeb1bfaed0a26f8cf061c0acdd6a00025c0f4daeb510a4befd5e4f9ccf3142ef7b5152b1ee40c1c0a01d540d0260c0316d524dae3f4f70ef1dd16de1b24d3182bc4fc0e9c00d456fd2313c1200f2721f3d2ebe22021f910120dae201a20b64325f40cd6f6f5b70e060118c41bf94545f1fd2efb5cf712d3191e094e00391542f0a1e1d5d3f3f8efcb3700f3fb5820e1bd4ab5044c23e40014f509ca0054f8f225ee5e3f300035e3d40a300ed5e1e311d3f6d0f5e926e41309af09f2c5e2e54f06ec00b225e1ddf4ef035609410eacf7c412e2e89d03e5d238dde7d61bf3edfadce7fd00fdfb
1	9	\\xc3fed6282ff0f428f30b3707d80e3718e81232da2f334a44fff0eb22d2f02e4f2ae44a09f1fcf9d011e2e6cddde815d83c4017f3b90c142438fa1ed3110dcf1b2100ec1c1ae70103d41203baf40b21fdecd30b3517512f3f7fdce8f70c06e3f40201f12703c91207040b1a1e021710bff3e62024fe1af9f63321c6f2d4e5ed0029e00006090a0bd0ddfef2fbd6f7f8e1f14b371a0df3a6f7de6a022f0e0820300e14f5e6bee8eed5031b01c7e8fada21582ff8042d03e1f430191ada17592fe71dfef132fb228214daf404cd1113f7f2ebc5f6dd0cc9de0aedb9d2c0dd40b4000cfbf94ec41a09cf2d07f21bf4d06e5be7c3dfd9ca0d30f7d5c243c618daa4f6b80d00cf2d0e47e51a3bee34000f57220c35f9dce9d2ec432dffecc0bcefeaf1df05a232f1cd590c3dd9fda921e800f4134034d3e408bc4b3bdcae35602ee7000e1c0b05f938fa59fa232c11d511ce14db73d8a61001501dca01d1e2dfde01f5f4e938fefb3d154bcffbf008e107ddecdd171839b4cbd426faaad8cf1b1022f2
1	10	\\x0e26bdf0e4f03a3f0813ef0f264f0febb8254cd2e63a43f5eae0ee16f8c12b5e390b6750011cbdbc5bf4c7f4db0bc205fc02f0ef0c0eed180d0d3ab0ed29ca3a00f10c341a19ead5c2070a2a14f1bb09fdede023423ae654f9b8ecc809fe222b1605d920f2e60223310a0ee932f3c8d2f7e85d0c297f1b1423edc2edfaf3cf00290816df1e0810ccc61cf4ec051ddcd9d71ff5f4eee0d21b17d531f93b03cce1f5ebb8e6c3ec02d0c8db0bf726c5c72d001a4ce617c7f6edfe21250d182b0eef2efef202e55ed41adcf0060afcd41609f8fec71037a438d4d7dc2ac7d903c9002e3eee42ca8e20f506e5f409ffd54e3c0cbd110fb2ea170dd9f95f19f3c8e329b5001227061342de2c44fc161e2c391000ff1c12e4140ceaf00cabc5edcad6ffefcfe9f1cded3d0bef1bec20d8fb311ffc0adeed1003d3643b030b0f30010e0035e7f4071d18ccca02f009f0f9040e3f0006f8bafd48eb07ed30d9d0dcc84a08d5ce210111fc1e03ecfddf04aef0fa06b6a7340afcf7ff3403dd05edc20e432f
1	11	\\xc9fec9ed050c19f3bf02fbf3f71bf524e1dcff141d19e402f1f8d829d101ff1e11f54f0a16ea1a0328e6d833dc02d3e1cb1e1925c60504f6ee042d1eef19073febf41beb20133227fbee240207e5280fe72bdaef07132a13e8f613062906cdfff6e5ff401bdfd419e200064408f6ea10f412e03fda093df10434fddcdeae1b0003121dfc24060febe30c2fe0dacbe0f52707ee081922f515f80709cff217260ae014f4181cf1e2ebdd00c3fc24025cdc3311ea15f2debdf8f505e605edf303e3e5edeff5fcfedf120f43f8e5dc040907e7f8cf0b11fb0ed8e737dd1df7168100f9dbee4414da190a08f9fceed7dc06261f07de1a0310000cf51f373b131718eeca27121942f9ee0a1c12ea1035e939dd020fd903edd9ebfd3bdc05f3f7ebfb1410e6f4ecdee413e9e8f13be536fffd14fce2fcd721eb451cfb1e000039d0fb0006e9171c052bec0d09df0616e737f8e8df30f5fc020d1bed201de3f4d6ec04f3d5f429e5c917d60bff1017e71bee17bf081bfccd21f6f60d00fc0f1537ff1105
1	12	\\x0823e7fe03c5145c1222eff8226715f0ec2435e6e7226d3530b2c63016e8f63d21db393fc6d0d3ee5e069f0dd5370c2a20051733e3f7ccf1472b4292f60df2f10fc30c2ffd2c1f00291c1edc31fcda14ff9cd3ec31d3164200921504e011290bddfee9dd23e22a34582316ff0addf9c90717401c3c7feedb0e02ecdfdad9fa00d8eb0adf2c0a18f5deeef9db0dfaf1faefec241320bad910c119171f07ebeffe1ef0df071c00d3f097101dcaf1efde610d4808d4e1ebd2f11e12eebb2c102afa1128f316c452b31c0a051df41ac8f0f1141e07de10d0052fd0022a9dfd269500db550a4802c12af82515e6cbe4ea144ddf080ef8a124260cbe2e18ee15dde3f6a506fffa08f80e073743e2fd2905430805e316221540fb240366de9bdddac8e4d7eac63221e3162e2fd7b546b4063e2efc130ee216ead65520dc23e5563637002c04cb170c0cd6f7e127c0ecd40ccb54ea1e119402e1cafacf49f6fadeb42ac9c2e4140143f74b2cb1e4e219e3e69d01dee46addbbbc2502e2e7c5dee6060ce3
1	13	\\xe62f1e13fcc6db14def6576ee720fcfa10cbdbe8ecc8df29fb2fe7fd08f8ce2f15cb3fed280c37b60acdbb64e5efd7100f7225ff19fae7f50926150a4af1c211d21112cc0434d6f2cf1002500aaff41db3d126f5fbf2eb0fe7e9dc0c05f8d6dee04f0b400415caef13e0ad09fe09d3f75ff79948d634fae41b3203efc6ea5c009eb8200a2d0bf51ae8263501d5c1043318f823bf1fb014f10b5130150e1742180e270e10fe0801c2f2001ec4fade4eee0b2ae939d32dd9a01102e1ab1e1e0cc2f816ce04f622380cfecbcbfc0f160ced12bdc11119e8d4e91910c7f0d32d2c001729d05c2fe6df3ad0e1ae4810424d3e31c2facfdf3dd3541211e7d0f827e2baff10d7d9ed21101212f924f7f50ffdf12d4af616d3b301202000c6db20fdf4f6cafc0f204cd77c52d020b5ff32013ee581de056a1ad9a2fa0f571224ab4deb0006e0194918dc6f4500057f05dfd6f1dc1bf5ec1aacc040e6bbdd4152084411244ecf0eaecf28cd17cc28deece6e6f717c0340002002f10e927eb090818e70acf
1	14	\\xf113172500c3ba0ff5f43d6fe31a01010bd1d2e60eceef23f424f6effe09cb200fd42bea290736abf6d3d15af2ffe80b0a782ef22706e8ec1525240937efd212db0c0ecb0e1bd401d00d104c1e930031a7e13e040bfbe725dde7df0ef2fbe9ceef440d36031ad5ff0ee9d20ef202d3f45bfa913ed72de2ec12300ee8c9f04a0099ae20032e18fe1eed1a3afedbc6f62102262bb9fab71d030e5e2118fd113913101b13030c04f9c9080530c2edcd3ef4f81df62deb41eda01de3c6a81e220ee2f707e412fa2d4315f7d1c0f70517fbf711b0be0cfdfabdfc1a10cfe1ef2041001e3bd7593ee0de52dcdfb03f1f494f3e25d8f6bfdb28e73a0b15d7c4e01ae6b20208efe4fa0a1718031e1f04f71405ed3846f025dab7fe1b080bc9d1221fe20bccf6132739f15331bf2dd41532fd2ed292d5116f22dba5f302330e239754f90000f31c3910e06a4408077f07f1c8f1cb0fe3010eacba48e298c92e53fc3e25363cd308dcd811c724dd24d7e7d9fef036ce26e5fa041e09e22904050123f7f5c9
1	15	\\xcd1fdd2f1fbf032a2eed0327fa0d27fae3f318ee050d3b311fd00a28100bf7fdfbe94a2aeec7e42043ff97d6b6d6101712f2f71cbae5e9fc24ec3df1c21edb1b1bf8130e0deffefa11f1ffc63fdeffdaf29af70a2ce028182ef708b0c34cff311517f9f60ab32b371d0de71bffecbbd6e3cde60cfef2dcf115051418d3c4fc00d4b137f2ee11e802d80cd915d70e03e10f094739fb04000db526021a0e050ce01108d5f5fbf7b8dae90edff0d219ff4f0b18e320e0fdeac8f0f31ece36080eee0431fb2d1441e21c38322c0b110d0f2f001312f4f2e4ebe10f0f06e6cf01dc001d19ef17eef203ed2731c8efedee2e27e20016d9ac520821d8f60b0ceb0cea15b3fedb2e082110083432e31d10c8061123d9031705e3dc0ae64af8d9f3eecbf2cf0ce1d929c513ec2ae8d40dea0d31231c0b02f6c4d9ef461eeef824393a1600f90b2e38f91629280c37f9f1e810b537e94603ccf8080f2dfe170c00e1fa09dcfde62b11f21cf01dc1da01f41c2a814dfb01220dbade16d508fdd3e110d40ee6
1	16	\\xcf1ddf3c17b2f92a37e6042bf5061bf5e5fc14ed0f0d433129c2072a1416f4f8fce84d21fbc5e02043fe95d7b9dd151b20fcfc23bde1dffe2ded3ff1bf23dc191ef4150f10db07fa1ff2fcc049d500dfe19d03062fdc321833f308b2bf4800321a18fbf114af2f411c05eb1bf7debcd6e5cddc0afceccfea1a041616dbc10000cdb830ebe912e301d209d418e108fed107125539fb050b0dae2efe1d130a0ce31304d7fefdf3bddeee11e7ebcb1905530f0ede12e604e4cbfde317cc2f0c0cf6072f0c340c3ce51e3634210918090b30030f14eaeee9e2e30c0afde8d708df002314f417edf3fe002c2ed7e7edf4301ded1413d9a34b052cd0f6050ae109f10bb1f9e23413120f022c40e21e0dc4001426d409190de7d709e155f2cef6fac8f8d20be2df28c710e828e5d10fe310361c2b0802f5c5d0ef481ae8f9183e460c00fa1b352ff21030290e39faf2e708b736e94307ccfd04152af7150901e2f507d7fee52829f01af322cdd5f9f21c2d814f07fc1d12badb14c901fcd6e612d608e6
1	17	\\xdf2b1518edd60e15000dea0eec00ac3fa0c6e40836e3f2081d17c813e3ec263725e553450af92fde08d2121e0d16dd3609262809f50af721f8c10b1b1b1abd0f0fcee6ecd608e2f2f7ef0003ffdc132cf7cff531f1ec1d2c200bd803ff439c2ff60ac666153efde5ddd10323d6d91cdd3ce02c10f82928fb1340d8dad5152e00fc152c2d21d5c848e339d6f51cd9c9aa560b07d316baee033606f1dd183d0d28e911ff24fb0df419e40606ffec02780d3209f906e006ffd829ea0529393ff1d40ec4eaf9f61a15161c1eddf438fe1e2726f81ca940ef220adcfba2b82202e700f2019ee9e2fd5444ff2db2321f1e18d426f6af14d523b72df62e2b082102df810845bed900f938082a2eef29f7e7d7ffe6eccfe9023e0537e90d0b02f400160c3be406d8ece64727a6b1f230114802f0f3dedac5e2cb10f91422fa00eb08d90001f00d1438134a0cf4f93ceed7040302c921c6def107fde2d5f2ee4414eadf05a9c9951ce9f2ea1b3ae3d41d26d5cdf403d8f901083efc0c1ee2db4906e9bef3
1	18	\\xce03f404edda000bdff11505e119e61f27d30bdefc140bf8f2fb02120a07c91019fa0bf6f8e8f5021118e60fd83205ea140bf712eee40e1cf0f112f42f1ee600e70002f604e9ea20f7f5140c08df16e9e515edfed4e9f8030af5ee09100adbed06f1ee7f13fa001defe5f712f9d701161f20f72dec281dd61102fee7f7e520001409f00f43e5f810e712f208e80509f20c07fe0ef007030503f60df7d90fda10edea10ea040cfb0ff8fee4e9062d0604220bf1e1020cf2ef0109ed04220ccfd7e602fcf20313e50d3c22f2faf8f10422fc0afbfbf1ff1dc7f2fdd6f7161aee000e1101310908063605253d14f20e0c1106e9d6eeece6f2fff60e05200d0e14efbb00f11a06f8021022f90c18f9ea33ff0f13010fecf0f8f725030402e624f80211fafbf6ef2204fddf0722eafe1aefeff9efe9091dfa040e00f4d82307f4e9000c080519072601fdf8273bec0e09f2ccea53e8e7d41825fef7170e1af206f4190df9113defed03f7f7d742efe9e90de90ef7fef2022412150efb16183824fe05
1	19	\\xce4ef72e14cc4108340354fd21f410ffe81c000605ff393220d50f203a2cc826f4f95e3308ad101d2ad8a6c8bc062632f2dfe130bbf6f6f811e62ee1bc2ed51c2af33510f21504e41c09e8925ae6ecb6f6a409ed19ff180c44eb08e0fc55f70d0f21ee1332e51127cfbebf14f0f2a7bac4b5e8ec1bcbbdcff8fdd209eeb92500ccdd32bec525c608dc15e213ca27fcfde8e06935f40d081ac4fc161f12152809fd02d2f21b15c7ecf21cf1ead82a0c1206edf521d62109a2c010fad42cd324070408f62a2221ec214b67ed1bf71c1d49e6f70be3e421fdb62b11e2f6db12d6000029cd24f6e21bf92f4bb2c8f20b0e2afc19f807b630e634d6fb14f30204f905b917d31e09280518061ee6241cb7f1c6efd0132714bde51ae921f8be1d1bb617e60905c93bc027d10ae4b30a002e43122ce5fce9a8c0e7531bf1ed22142f2000e3cd273b10f220301538fcfdc5149842cd4105bc14171f03fe34e201d4f801dbeed12f270a3af50ff1d5110d4bef814c0aef2208cde1f9caef2be2ef0ef6f0d6
1	20	\\x047ffcffe20469e3da247d9d38d0e1f00442fb39d8051a0ed2291be82c2dd521f0f53b0711e424f5fae9fed8f02719fd03e7e5fcdd332d01f202e2befbf80ef50ef25ee6f018e8f82dd8ddac3a0aead2e2f30f05e33000291a03073f15d7c4f6c8f0e3171b1cf217d7a2e3ec040de9b6adf3252819ddaf0ae4e5abee13e65000c50ff9d8d027f406edf0d9fdf620d60e9cc1420ee8f6e612289d0401e50f242bf4fd09f9335411092dfefbc41204e6e5f1023113e84824c6da32d1d8028f1129e8d00cf3ffd4cbd72251b538d518e015c6f9f2b40e57eac1400be7cf2d2bcb00d7279e00030c1a3fcc37f19fee42e85121351512f4bfe815f11521d12fd714faf11609f00df9e72ce60e2052f916eb9aac0d1ded4eab212712fb0701241dbd321f040d0c3d3135d6c003d123023012f6e7eaebe9d1b11044100507ede5cc2a00df9efb0f14ef1c2a0b07230bd458042ccc1011ac34e708d10a4fd10cd719e9fbeae3bf06253414de0b2c111650ae2f29fdfbfc150adfa51c143f2ceae747ebe7
1	21	\\xe3da21dd25f0d7cfa6002e7ff24a44061fd20e04bed2f2f50113d2f7f2d59d0eb939372a06080009e5dad338c9e047074d2bfeac200d2b2be4fc3bd82520dc41ea1c11e81eddb652daf5cc6222ea48fff812072c01e80c343bf524292f1a94dcc8e4e24a1ccf00edfc03e238efafe634fcdaaa42c62aff28291d08ddde36fd00eff4df1123b8fde1bdb524fac4e4fd9e321837f4fc9cbafb4109212a042bfbe9f5162e19cc00f3f427e5c2c87a1342e874bd0d142328f92f16b4f7e70ce7ff94c30e021102033a1118d5f4f913212e521f2daff6480234f9ed39f014fbcdff00f2e3f71eeed8c75ee20cee0fa4dbf40e10d40c05e4f303251708f84dfff5e4d0b4f2031be6243b2408e0fb1ddd080adbdaf4bbfa1bae062afef6c73d34ded914d1e4ec39f722cacdb8f496dc3507f916ca08b10befdc2323343bbe03d546fd000f252421391059e038ff64ea031a211eeff901ccd8f54b39fa27f41df947d525dcd9f3ebd2f1091b09203208cf3aeb10f6f911efe63845312bd82105da0eca04
1	22	\\xe3da21dd25f0d7cfa6002e7ff24a44061fd20e04bed2f2f50113d2f7f2d59d0eb939372a06080009e5dad338c9e047074d2bfeac200d2b2be4fc3bd82520dc41ea1c11e81eddb652daf5cc6222ea48fff812072c01e80c343bf524292f1a94dcc8e4e24a1ccf00edfc03e238efafe634fcdaaa42c62aff28291d08ddde36fd00eff4df1123b8fde1bdb524fac4e4fd9e321837f4fc9cbafb4109212a042bfbe9f5162e19cc00f3f427e5c2c87a1342e874bd0d142328f92f16b4f7e70ce7ff94c30e021102033a1118d5f4f913212e521f2daff6480234f9ed39f014fbcdff00f2e3f71eeed8c75ee20cee0fa4dbf40e10d40c05e4f303251708f84dfff5e4d0b4f2031be6243b2408e0fb1ddd080adbdaf4bbfa1bae062afef6c73d34ded914d1e4ec39f722cacdb8f496dc3507f916ca08b10befdc2323343bbe03d546fd000f252421391059e038ff64ea031a211eeff901ccd8f54b39fa27f41df947d525dcd9f3ebd2f1091b09203208cf3aeb10f6f911efe63845312bd82105da0eca04
1	23	\\x020cf8d0a341f2190edcd64027fbbdc00c0006c60747f8131ca0ae13e1dbf57f10fcf0bddc2cec0725af1426281be5c9124ce111fe701be9c5d3ed4fed2401fdf5ea130bce2a4417593fd043c7f80d0503d7ee22f90239dac1e0e0ac796cb700d028e241dcf2e00f0f033f22fca2110adcf7d5c208216cf243260008931d1300e1b70e61ead9fb33d6120dd110a50c004033f3eb0f1be8c2526890e21b276dcbb9c1080bf2e40ff8b0e7cdf8e761fa20232ce141270ae8ab3a38e0f2ea3f16d7b9312003f0d8e7f9cd2e2bfa3beade52212413fc13ff49c108f02000db048800f6edcddff2e7017608c3182bade10dd4d1d7d22ae9468e1e212f2cf0ead2eda0c22997ed339df42aede732f4d7e930291846f02897141f21e1f1bc100504ca27cafdafe3bfcae7e0bd3188fe141febd6e4ec176506445dc65f09ebe9131bd900113602430240e7fc0a2b19cee2c654e131fcd002cf550de50929bd2b1b284c0db2ff0962010d1eecf1edfe7e3014fde5f8b324dd1bfa580c07e0ca1155ee1800
1	24	\\x020cf8d0a341f2190edcd64027fbbdc00c0006c60747f8131ca0ae13e1dbf57f10fcf0bddc2cec0725af1426281be5c9124ce111fe701be9c5d3ed4fed2401fdf5ea130bce2a4417593fd043c7f80d0503d7ee22f90239dac1e0e0ac796cb700d028e241dcf2e00f0f033f22fca2110adcf7d5c208216cf243260008931d1300e1b70e61ead9fb33d6120dd110a50c004033f3eb0f1be8c2526890e21b276dcbb9c1080bf2e40ff8b0e7cdf8e761fa20232ce141270ae8ab3a38e0f2ea3f16d7b9312003f0d8e7f9cd2e2bfa3beade52212413fc13ff49c108f02000db048800f6edcddff2e7017608c3182bade10dd4d1d7d22ae9468e1e212f2cf0ead2eda0c22997ed339df42aede732f4d7e930291846f02897141f21e1f1bc100504ca27cafdafe3bfcae7e0bd3188fe141febd6e4ec176506445dc65f09ebe9131bd900113602430240e7fc0a2b19cee2c654e131fcd002cf550de50929bd2b1b284c0db2ff0962010d1eecf1edfe7e3014fde5f8b324dd1bfa580c07e0ca1155ee1800
1	25	\\xee0c02fa2b06bb12fcc1fd470fdcb0c2d7073b1ebf080f052e1512f8e3f6de1ce2c630251c1711d13ce40bff8ff70bf43825e700c1351b2a1a1df048fc21e710401ecf2bf6cac008defe1418222bd319c6fa091ff910fd0516151bdd22f8e403ec1323f426fb13ddfed606d9d9dc041925275bf1bb49d2122b0530de150769001d3502e71e100801fdeff709f41cdf11fa35e8ed343418cf13d5300f16fbcbe937eb294acedfc6213df1dbd3fddf44f3190afdf6dcc9c80927ce3f10360c2e02bae809ca24fc09c10aebf50fcd03080fc7ccdacf681bfcfef9fad6d2edee0700dead09f3baf9c21ad64ce6fccd08edb530befef8e2022851120bf959100409aac9e61f291cf6e4f528f5faf5e926d3e7152b51f720390c1f433e161800e60d81e71548f4b618062b25110708bce1e0e1ead8ca4014ae10ff2903fcf9bc2d1300bd1d1726efb352df0ae93eb0050bdcfc1bd3ded10de020243a0230600ad80af91d04dd073326304cf60706fff0d8cbe8c9e30ee02f4926e00026f12e0a16320f
1	26	\\xfbf1fbe3065be24a0ffc0633cefdedc9efbcf21b0fd402d11cf7e6f2fae6fdb30531ff1a1e03ca1c04eb211b2b250de8380eeffe0a341d1423bef7ed1c19f313e304c8cbe3ff45fc1a07fdfff5c435f53a421d23defdf735d8ff0814bf3baeeee6f3ee1f1e215b39e101fd21dda605e2d6dacc06de03ec110e1b04e8dc1cdb00d6e1e30d32decf4aec25ddd809befee30862aa0921f212ee021be8222ef9e511e9d205fef6e131d4c41315013e2e2afa27c6e21d0a1ff4b81d2c03143ee2dce2f7f3fed03903ecd20107eb40f50402f657d8151b3117e5eaed06d3eb1007da0005f1b7cb24f6fed4e22438e235e40a03093aec1a34e8d93633f93ed04231adc1ea7118feba010b087f03f64310fae618b6dbe4ca52dd033f20e6fdfe1620dd09f724f727c8a9f8f2f7f5f81614d1fb0addab1ee41921581703120d3c28f5d800cbcc44d5fdc83fecdd1c250b0509371eed14fb09f6f563fa0026d646fb204cead4e5363b0b1e29e1edd0e41ecd06f339faec04eee8ddd9e30eebdf4f2544060e
1	27	\\xf0f9cef0f606d3cfb9c64f7634f0f60119ee18e8d702ddebf11cfcf3def7ebf9191b1bef1e38fce6f30ddd1cfab5d5e7f9f7e8f00847e9ec0f271b1b0e3702ff183d0f1b0ecfcc0f04342cea17fd3ce1d0df0618fa0ef43836f011e8c2e7b99a212f071c2b130bc2bcdf361e27fb20fff6f8c63c27121cebeff5ffd7eff43100e7e4f90c2ddbe61afa1cd11203223c38150b2a20fd8110175f420a08261419fcf903f52ac10bf6ca1cebfbeb16d700fc1b3fc42ed3f3e702091640f2f40e21ff20c8fdf4d900ed0e36df0320d828fd0013ce1c13360016e4af49d91eaff91600e7b6ebf1bfdc0b16ca1fe9efd7f54500e91af0311507d542e535db25071606edf22dc70d0c2ef5fc1c3ea7f3dffafc01d0062823e7ecde38fc01b117f4b90cf3f1d05c3eec0c2ded2308fc0d151bc1ec17b806473d07f707ffe00516e8eefe00e802fed7e4f53c17c7022497ad1710f824f1ec12f1f80d2900ff0d3723dd141c11ee09bc54ebe1200eae98e41ec8ffee092c14ec13f023ce35c8403d30f4fff9
1	28	\\xf5faceeafa07cfd4c3c145772aeff10b23e410e7e201ddecef19f7fedcf9edf51b1919eb193a01ecf707da14f7c3d9eb02f5f8f70740ece0102a191b0f3605f9153dff1e1ac5d00c0a3236ee17f535e8cce00a11f40bf23430ee12ebd0f0c2951d2404192e0d08bcc8e2301f24f61bfdf901c7341a0d1de9f5fc03d2eef02500e3e7f4052de0dd190619da110722422d130e271fef81141562450605221414fb03fff330c106f6cf26eb0bf30ed8ff031441c92cddffe0fc08033deaf91321001bc709f4e5fbf31236e0fa22da2903fb12d41f0b270b17e6b24bd41aacf92000eac4f1f7cfe40611d92ceaedd8fb41faee21f424170adb3bde36d41bff1402ecfe30c4091326f3f21941b2efd2f10104db052326f0efd734f602b516fbcd09f3ffd15a32e81232f72808f509141fc1e61cb00d474003fd07f4df0718e4ef0200e60effd8e7f33c1fcbfa1d9fad0b19f520f0ee16effc0824fbfe0b3a22ea162012f30bc443efe42513a99be621d3fbf4ff2c0dec1ce722cc32d1403a2cf5fd00
1	29	\\x0814c5ede709ffc4c8e25a4736eeecfd0abf13e4defd01c1f5280cece2150ef31a3017bf2b3812f2d1f6e94bdbc0cde81cce09eb042beed3fd1c3313132d0fff120b0f3114f1e3100c242ae1fe0a4bf1e4fcef200209ec22fde2eccdb1f5d7c411fdd9130b0e2dd3aece1a3837f423f4feefcd342f122a01cef4f6e5fcf814000139be1222d8cb01001dcefed1093f1901101318e0810907683711f9281efcfffbf5ff1edb13f3b90cf3eaeb3ee2f413ff3bcd26f0f0f8d7311455f6e213131f18b60804e638dbe821f3f534e335caf20ce4332b1bfc2cc2a74fe147b30c0f00fad5fadec3c60be6e8061bd7f6f73615110bfd1f0f28f019d63aec2fff17e2cd2e42dd014820e9fc4f40b928f0cd18f0c3dd3218c4f2ea550917dd15dcd22203ebcf471ef00d1efc322308121332bedbf2d5f61735fe06eceaeae70eeafedb00c510d7d8f1f22f12e4f937d68a4a0f1cd8f3ed18edee1b28f807fb1a22eef523f9f4c9d919e6d620f8caa5edf8e616181c201cdc2cd10ff53abb381e25020dea
1	30	\\x1312d3eaeb0df9ced0e24b482cf3f4040bc60ee3e6f9f3cafa2403fadd1208ef14330ec7273314f1d3f0e932eaccd9ed2cdb0fef0a20ebcff81f2c100e290dfc12060b2915ede618102321e606014402e000f51b0301ed1cffe0f0dcb9fce2c411f7d61a14082cd7b7d619352bed14f504fbcb29240c23ffd3f5f7eafdfc0f00f93dce061adfcc050915d1fee00e400ffd1a1312d7810a0b58370e001e1bfa0001f3f81fe40df1c414fdf4fb36ecf61bf638d126f0f1f9e02d0a3df3e714122113ba1611eb36e5ed23f2f52dea34e0f00bda2f1b120029d7b33cdc3ec20d1300f9ddfde7d3d10ef0ef0e14d2fb002b0a1614fb19062af610e039da2bee1be8cd2e3ce0f94217eeff373ac223ecd41ef3cfe62814c9f4e03d0011d81ce1df1502f4d14219f41b1eff342203121336c6d8fbc7fb17320208e1e2e8f20ae2ffe000d318e3e3f0f32e0eeaf92cdba2390d10e4f7e61ceaf61528ff0bf71822f8ef1bf4f0cee516e6dd19fdceabebf9e2120d17221bdc2cd30ff333c42d2421fe09ea
1	31	\\x0afd09e9134ee05307eb123ec9f8f5cbf2abf0151ed1f6dd26e7deeff3f8f6d20e31031e2f03ca0b14ec1f112030ffd92effee01082e211112b6fcf1220ee01ce7ecc5b9d70940022415030302c83bfe262d2426dbf3092dc3ff0105d646b4dbf604d4271f305445cefcfb26d3a904e7fcdcd508c50fee14141806dfca1bf500ded8e60a47dac04cf841e3df07af04e1037fa2fe22d509f51e17d4162303d41eead60712fde128dcc1fb0a0e471b29eb15d9d22b290a02c93924ff244dedd6cee5f101cf3b09ebd5f512d846ff0505f460d315392d0be5fae502bfe815fdd70002dfb6dc30f1fafce72939f02bdd0df7142ff03127ded7342ffc47c51e1cc2a6ce6f0b04a8f701096902f33f06fb0204c0ead7c754eef42526e4f9f02711de02ec2af339bfbe00f8faf7ed0bfed3f900d89c09e20e11551f2215183d2002da00dac950d001c842ebde2f2efd0b0e4e1bf61ced00f20869040220dc4ff90c3ffbc5df2c3c072c2bd8e4afe72ada13f33af2e213f6ebe3f4ee04eed350203f040c
1	32	\\x0018fbf201eefaf324211d21102e24f1db2e1805b0ec151a33c42d0debe0fb2cfe17ec24000ef9fd07f72b06d92303f5f2f740f2f614e81917f6282a2134d0f316222112062ef1d0ddb81b07d6111dcda3b9dff1121a1213380cf8e251c3080decfee4320905f9ed2f0e14cd11ebed290e040935da17f2e12707df06b0f10b00214be1f20f0b0bf2e20c27131e1ceb09c701f72e0a01eaf928f2fe24e8f401f8120f0cf7f3f008db0621b1ff3c3431d76410111ad701e4f224f9c5f8fc010deeab19f21d0aeddcf6d5f3d5f617571f24cbecd7063b2b27efd2131a2150210e00dcd9f82dcbf6dfdf04133203f0f22da8021cff1206221e1f0afe0808d5e12511c3ea07bafb22f1220dea0637e3012601ec43f5f922baea2af41610ecf60620f9eade0522ef3401e8cb0cf4ebd6bbf8e1a331bd101fbedaef2a05ed0510e1db00fb2c03ff160bf9e9091d100dd8da14d2e8fac5f6ba02f50ac602657fec0e16effdf9f30328e83e1ad9f51b1e8f24edfe0adcf8e90c3f1d240f0031d522e2ece6
1	33	\\xcae5cfd1e2efe6efd0ab2445c8e2ffd95aef20e71644cdeab0c91014e5f7e619360f0bf65f060ae510f2ea2818e3e3112038f5f63d1eeaf723293a143bf01809d626f1e1d0b1ea1c21ef145603b71121bcace441d004d8f508d195f7b503c915fae7f011252fccdaedd1c1271a00ebec2a03bc09ec0b122c2924f7fde6056000d8143ce8540d21eb0c5001400ccb9203e307e3d3e0d9f7df427d13185d15310a051714d60423e3d0e2e2cb02e5d3dee2591ed009c15c1f93133cbf9c2d3911cd0bd9dbe8010e13382c3be34a055e0d10c902f64d2adfc5001606be340c05e500cf1215f8c7df09071710e01a2c290419092911e3dd243d27e0ef4202ede41beefd4bc50e425803e314ead9f5b7f622e2faf9192b0b13fd7e43f3f7e332ecfde2252907da3f040919014fed2bdac1f5de06c4f50f2e300afa40d9d52893d0e00021e11cf8dc03231fba181411effe2dcd29d40e12e3e724fedeb31c2e1fbf090fddeddbf48105fc1e0018b5ff0c1718091700bfd932001c1004d0043cd14cf8e5
1	34	\\xd5e4c6ccdff4e0f6d1bd2a4bd1eb01ea5ae128e7173ed3ddb0dd041bf2eede21270cf3ee630907e41ef2ea261ddfee12242eeeef4021f301182d37173ff10e12e01feadcd5b1e02624fb235809bc0f15c5a2e337d4fbccf406c99500bf05c617f3e9f30c2a2bc6d4eebfbd341ff9f0ea25f5c316f70d10321f2be7f9d8fe6000dc1434ed55060ee50f5800280fdea7f8ef06f3dbdfe904d3517f1c0d5b1e3b06fe1c0dd2fe20e9c6e6ecc307e5bce1e6681ad70cbf701b9f1949ccb9293a15cd0ce6d8e7fc171938373fdf4b065a0e15c402f4612fd8c1f91316bb4105fced00c92407f6bed8050a0c23ee18492d0a0bfd2714e1de1d4120eeec3a03e8e61401ed3ed413495702e21aefdbfeb5f524dceef01a1e0c1efc7d36e9ffdf35ebebe41f3408f02b06fe0df656dd39d3c5f8dcf5c9fc09312d07fa2dc4df2c86d2e10010e521f4db062627b9170a0ae8f741df29d5090de9e92cfddfb6162020bd1210cfe9d6f387fcf52b0709b20c11151d0d1cefc7de31f41e0ef9c3fd41cf51f6e6
1	35	\\x18f851e32b16e1d3f4341545c2172ce3c3ddd2270f03f94a2f0fbcf109ecd42804ff2edb242b2c2119f12236d6e9dd02fd0ff4e2dd03241bf3142b23ebe8c4181b0fe414edd7ce0806f2f31411030d0d02d5ddf3b0f70d20e1e7f803472dbfd9f50fe0673d11cdb2efe4e01acbdbee49d2cc031dea3a1100220d2de6da262f00efd9e7ce1bb4d0fdfab9d5c7c9d00bae1e65ee2107d609170dc0f1fd1a07f5387cf00b21f01febd01bf4adf53c1413e52dcb032d2affefe62dcd35f5ff1e08e6de1d00fffb1ddc08dbdd46e3e9132e1b4a0815c0361001360a09c2da0e076200ede0c30a18ffc75e022bc524b2fe059e57d42233fce1db0441261f2a05ffeab7a0f8f90ba618db29caf3d924f51b1b4ce5fce510ff1222d5e0e4a439e0edd4cf23f0ff4be22ecce5e4a8a81dcc26ec3cc4eef03a0dde15f64e2722f5dc57f0004de6f1133b00f8ee313d3ed2e61a0ee9f261e6d8deb97ffb44e604330a4efd04e7f42ee815390e1f0fcc3a1ae016f4110ddd10f6fa1720310ceb02cbdbd2212c
1	36	\\x000920ea3eea07e12e3c572be5db1b0fb6e5eb3b1733f035320094131801272fe6f63afd0342340a2a1a0441ecf2c2f4b409dbffd8222202d2dbf13607d0b1122611f606f4d7201109e0e7f70e3411f61bc8ecc3b0f635d4e416e3df7f45c4e403f2f37108ecc7c6c9fdf5241b08e818b0b6f705f0143effef1c07bbbdfdfc000befc8d328f3bdd6f6ee0db5c6f43ecb075b022be3e8f4101007bef52511e24040c90b16ccd609bbef0cba003f1ff9bf1f0403f745eacbda13e62a0bcc2113cf2e2e4025deebb3f8d30b59e0c819391ac0fae004fb0e0401472f0014c6fb2b00f5dc9ee910ddd07afa11c91b991b32c354f8173b06ede82f3afb32241ce4f1dd9ce41602d8000a1bcc19ef48ffec4025010c0cfee1d5ccdce102c906f11117da1608d83ab83c061addcd0807c808fde1f41dff392bc624cb13bf0aecf55ed2001c17e60f40490de21a1e0918bf2ffad7dc59dcdeab016ae044d121fe1e1f5d16f30f660d0e232b15f4062d2de605dee901b821d8e309130f02ff13dd22c6614c
1	37	\\xc020b5fdd809d2ffc9dd414611cff3f0e0df1f1b28f8f402062aea0a0f0726034d3f50e635fc19f8d9dee847e7cfa6fde7e1f1f0ebbf34f24418fdf2ee06c1220a29c312d8e7cf141b2e20daee031424effe177f2106270c18ffebf2ef03ab1dffd7dd31cce82dccfdda18f826d9fff6e5c70d09e3f73cbee7ebafdbbcf62200ee19da1e2820e0e4fffdfd05ef44f41c403ec71b0aab2008f67505f73b10070607e1f50be1f30407ccfd00f936e205352846041efb3bffc71dff2dcb140f492b32ed13de1802eef603e1ff2d22dae6dfebece6dc05fe17fae134e2c3ec1527001bead3c5cfe93f01053703fbe7133f14f15a0e06fc02fd663220fa04020ce9f5ea401ff62828fd1a2821f44402e308d8f00a17d5eee5ca39de08e91eecd615f3d7e81de4f3051e1803fb1b1ccc10b8fb0e0cef0ff0d028bfd4df0a40421ee500e70729bb2df32cc8e8ec4bb0ed161b0b03c0d722dfdf1f17ddbf1a551af73829ff2dddfe12f7f1ee011ca4f029d83fc5e811ec090228d5cafcfb1629d43d44da
1	38	\\xd838b0e3b0d1d0192100133af910c9d239a32a57183ee0f740e092dddedf3a1006eb24142cf842e51fcaebe5f8e3fd0b0b3cb208f9501de233d5d0e8910fbf2ddf450530bdc7ff0927353fc62fe5c3c8331124fc1a0c291d1b02e90b0afbd00829ec781255e223fba3ca15ef020ccfb30cbab519f4fa26c7c237d8ffdef76f00b9ecf8fb44112f1d259bb41e0b558728c572df43bcce084207360008e00546252912ea3fd8f520eeec0afb1f921f0ae05d01f305f0fa23fa29ebefc4103019fae2c5d30857d9dd1b13cc342df2f01801e7ed340f4f57f0fb0903dfe4cd256e00ec16ca37f14e11210e29d1f281d90a9d45111df3d80c2c5a030c03ddfa15f108d756f3e8023b311f1b242f0a00cbf0d21514c21fd603a8511be03aeeddfd20bc0dfb25dd44160abd00cf52071adae1e605f40235f1dc0796fefb075b4ce9c8000c181c200fdb1334dfe721a113af2cfc2cb5a8cde505e208f9e4f83d18e5af3c0f01ecf538f9ee1038dde2eb3a34a7c7ebdc17f71730c3c81fc0712116f34e06
1	39	\\x480501171216dcea494c0deadf1b32c60d1e0934c6fe31f917d900d801e3f97f3630d945fa2d0ef0e4135d2fe7fdfdbbf1ddf501de2efb0cdc260f20e90fc9f123f4164ddf3fe903b42104ddf50c0db9d3bcd213ecdafb0fece51ce25ad7f80df129e2340818ba33d707f1dcf8f6dd4402fe3d19021a2b1d1bf1fd04c3e2ff0035ebec120837eefd20172208ec2600c8e262b21dfe18052365d64003e2fee00af110081f01fb27c2c21c05ec270a33fb16401c0a09dc13173616d019ff52cac50a2bb50b41e6b51fd002e60fe901ebf8f7e5dbf92d0a45f805e9ebe14e131900e4a1bc492b02dfd01cfcdfdcf7194ab9fae4fb15064eecfc08fdfff2bb03eaec9ee3e1bece2dd83319ed0e2ed004df1c111db902fbb72ebffce201faff342e29fe08e745d2011be5ffe616f2ecd002fd01ffbf04fd23c0f72de2d3d64ecdba00f6f013171119b80efc44072aff2817e22bc0c21b340eed1cdc2f2b52f80a0513cbe3330228131402d7c91a1f1114ebf305e0d9d31e1b23560f23f8ed2f22e2f2
1	40	\\xdd3bcad9ddb633fe432a18f9f104eafdea140d250bd0f728ff12edee05dcd41cf1e6f5fd2a3b01e3f7ec03de01f6fc2a1712250fd921ff1338fefc08f71fdcf628f51202ca1e200006e10cfd2fe20febe6fd23f701dd41e156e4132316c1ef0dd51215154a210bf120ede8131a092d170f1be61de5f6fd06251bd704a9153b00ae0028bef417f130e7140f0be125e2efec112ae0f4e905eb1727fb0b3802411412f3203a1e0f2de8f3030309b2224c2e0412faf9c40ebadc16e0eee5120c0e18b0580724e920eaf53a03e1ee2ff307f6e6f4050c0bf900f011ec21f2330ed000ad04e911eff1030c24fad011c8260bf0dc28eceae0fd0a6cf825f0dc22fb0cbefcebdbaa20eefe07e9f9f10fffe5163b2efbfddffa1da27ff32c15cab9fd0d2411040506f80f18462a9cdf3c00c011e2fef50dd9dbd710e4d027ed1505ddcb0006e90a0f08015f20d727210fa0cfecf40ad5ce0107260ae5e0033e51fafa09fdf01f1713001c22fee5ded31005f4b61225ee02fce5fc10e0eb0fec0b19b032ef
1	41	\\xf3bb08f50ff9ee00e918e84cbc0b2108e6c6fc19ba21fa190220ebb40a042011f720ee00fed7eee8e8d4ce7f27f1ffe52938d7af1e140bfdfbf30c41e907ac4f2a0414e102e6e701df0c0c1b070f43f311c321f5141e0b17e000e622262ac5ecfcdff85acd0ef5dc0aec1f23f7e5f3fe20e03415f8432c283c08e010e917cd00bce9042cee0efb06e8e8eceeb20031c8283213f415bfeeec3d230412fa2cecffef2ef4f6e0eaeed4ef03ab0a41c460fa1efae3f50c0efa2ad6dfcae8150a13c9b82120070406051c26efcbf809ca331a200efae83d152be3f8f6c3f6094bf300f2b5b1ece8b8f446cf3b1522230c00f72be7f80decf3f6eef30b1f111ff72ccceaf42306fef01e032ef0f4053a294b13fcda0edd27eaeae5d238fac909040d1d26f11422ff2bff04a1fdf40de7ed27e2be3de61036d12f1efb04ef1d033105002c0631f445102a21063bf240082d1910fde90dc9010232f4f7dece2ef6f20918e5ca0616f71d2e24f2ff100b03fc23012ac31cf2b8e412f0db18e9f421d2e2ff
1	42	\\x24fef3242febcecd18e816222cd1f9dcc6082dcc10082cd2c2fbbebf19e71507147ff22fc3fbdff41e2601f6fd00cffe3dceb9d6d1111e3a02fb25f52df8010462011eb01da958f6da1c0a3c01f2f613b7c2e605f201ec8f38eb06e9cedae9f9274208020ffd2309de13f90612e3e1e9300ee0e80cf0e76dfe08d8cfe8e9f1002ccf0e07e1180517b300d603e0fc28ed36ebf6f123daf8d61cfce5d82006d514c946fb44004bd0ddb80618b7fbdfbb01072d082fef073c5e2a2aeb463fd8fef80e18f8f6373f2809420c06b7caedf0f1dcbc053441e3f6c6f9fd3f26faccf900c7da091d10d8e1b8ca5e09100e09e0535317092fc125ce18ecf83217cd030c04b115f504cbfe0f2f1408f20f0ddbe942f807f41d21ea03f2f471feec33f1ca36e9dc060ff4fcec201df3ec2ae1fff411be36ec14f909e84ebd0015e8d1f2f800c925042e4528591fe3030015fa1e5aab06dcda04eb1c0644f5f7f714e7240018ccf715f91214c9233a1c0503d63421d846e30ddbe6f343f51ed814fd1ae2faff
1	43	\\xe612cf09e4e83ef2f6ef43ec1f05ef0362fce2edeb14db19ed50ea0307bdd92bfd2d1e2713f521ea0ff0f7e6de0bebe52c1af9fcfa330713000ce2cb48eb230b25e6db1ae7d9150cda4727000acb432be322d1f5b005003cdbc308caf3f4cbd6e4041320265b0cd9abaff10d0cfeef0dd9f3cd12edd6f2d5291bfa27ebf21600ece40dff48d4ea11084ac934dbda23eae9f51ad0d326f11151310add1e272d38cb10d8e9d5d4e3c0ec17d915cf2208fa24faebf424fde5a524e51a2dfd1efe29f5eb05031731101920fc00142c11b8c0f2e53007e3fe13e1ef0ebf22eb32f0001bd5d71b16ed25fbf514dfe70c1479132cc6092ec3ebbeedc42aeabff51001c4043ac4f1250c0cd90f08c951f8c300ea41daf103e7dcda6900f51319e00f160abd1b1de3e306351df20106e50af4150c0bd10e391dee1f5fe6e6fa04be1cdd00b8e71bf40cbf5b7ff31a0adf9d2c1efae516ebddfb073eddea0ddc132cfc221bfa0e01f72e28fcefeeebdc303d24edb61e0cf3f6192816ee1adafc1546e82e37
1	44	\\x091c125cf904e4c5adf516f4ef110b0325c7e7ffc907b029df3019f7f7cb9727e4383d2728ec4efa0be5e53ebfa2f707565bf2d313192122d7e249e8080b05eaf8f4e118f102d93b073e261504b51714c4e9c000a9ffe97ffadc27dfece898cbc30326234d4f14e6a7c9cefcbabc023402e7ad75dae2e9c83bec4615cc1f3800c0cdfb1946bff5c410deb124efc8eac62c1511e6e2c7b9fc210a13df52132f35232f0314e106cdbff1e1fe2c0e420dc941e5e30bfafa0bd53fbf1910110c2efe0306edd7fb273b2d43ec3104132b05fa0319211514d3dd29fbf6ad10f30711002ce9d3ffec15230ef105ef31d11146f959fd1f2df5f1c606253e1206fa17f2d70a3fe900005b120cf2f9ea1fd1fe080d1feac117e2c8fb42f8d8fa56f2de0d069ee813fbf71403edf12fbedd0d2dde2bebdaf441e5f5282d21111ce7c5fae900f3d124f709a13537162417c4bc18d223ecf70da706c8541b0d27e00e3e17f929f5ed0ecc0a0ad31ae8ccdbda4925dfe92206f9e03f211a1605de3b001201f21d
1	45	\\xab0ff3eedfdf5befc3064aeced0412f14f17ebffe328f710ed31debf0bdb1d560942db3c331419cc06e6f013e3f30d23ee09f2f8cf0cefef2719ffe21a22ee4dedc3f1f0def81dfedd4820fe03b10839f410e94e0901e12fd8d4f9d2182ac0f10418f830f51ec6f3e4e3ccba120dd205d0c8d0f3d218f13112feeeeaeff86200f70f09123fd6f80ce12ee305f8130a0a22e130c8f6f7f4f8373f11ef3b350d1fdf55d906ccabce03d6fcaf0dd1ef0f173f3718e02205ded721f4f1000f01160946c6f4cadd102929f60827264e0fc8d8bc08f9dc181703f8f215f6e4f50fd600c50bcf3bfdf3280dfa379df13df44c103b080807f3dbb7e9e7fb12d1f6072ff0ef20dd2e00501100ca0b012ae9c8fd2941072923fc18fe7fd0ed3cdb060a0608f708fcdfe4ed2ff7d5e505db0403013b3dddf02bf6de0f3725f00956defae600f6b400030415171cd2030ef5ca023ce12de5cce5160a29dad810f3f427edf71edfe6cc0f12110e282d08f1470a2cef94f4f3f4fef54106fa10d91621f618221e
1	46	\\xe0f8f921f201fee1ddf03fe4ed07ff064b07fec1cc05d7e7e70f06f3f2d9fb2d204f1e2518034be32be4df18c6a81715131cf8f7fa1af200ee2408c520fcf30cfde8f5eedbe2f703cf270d030ebe0e15f101d134bbed002802032cb8c808b8f8f6550c27080ae7dfadd3c7eced09fa13daffee31d212e0151ef8ef0cf70a2e00f42e083e61e20701ef0bc628dff8d8000a13fff1e9dad72620220aea4b2d013c0f44f01bace0cfefdf25f517d8eaeaff671414f2091323ae48d6112a0724f74238b903eff84530362416f1231d3d02caf41b0fe611dce921180ad5faed12eb00de08d802fe073102120bcd051d253df53edc010306fcaa35fd05dc1ad223ff09034eca24e57f160aedebe91fd1b02ed224f2ee40ef08c25fd8ff32d9f31f42fed2f318d0e7fe1bf2f1fcfacef405e519eed90c400e27121c26f30e01d3ddf000c8cafb1ef7fa2a53f21f1bdad318230d0a08cdcce90e3f12e118d9eb1320f42ee6e2ffcc1effe925e316ce023602f2e30a0428e9133105dee8e9120ffee847ed
\.


--
-- Data for Name: widenings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.widenings (target, tx, widened) FROM stdin;
p-ab2e8dc77ee4b936	1798232592248330	t
\.


--
-- Data for Name: withdrawals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.withdrawals (entry, source, scope, tx, withdrawn) FROM stdin;
f47c5247a15d4ea80ed4f085	s-cf78607fd01da478	j-28f8cf2f37b96ca0	1798232591899390	t
\.


--
-- Name: vector_models_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.vector_models_id_seq', 1, true);


--
-- Name: absences absences_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.absences
    ADD CONSTRAINT absences_pkey PRIMARY KEY (source, tx);


--
-- Name: advice advice_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.advice
    ADD CONSTRAINT advice_pkey PRIMARY KEY (item);


--
-- Name: attributions attributions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attributions
    ADD CONSTRAINT attributions_pkey PRIMARY KEY (source, scope);


--
-- Name: belief_terms belief_terms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.belief_terms
    ADD CONSTRAINT belief_terms_pkey PRIMARY KEY (term, item);


--
-- Name: bookmarks bookmarks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bookmarks
    ADD CONSTRAINT bookmarks_pkey PRIMARY KEY (uri);


--
-- Name: deliveries deliveries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);


--
-- Name: erasures erasures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (inside, kind, digest, tx);


--
-- Name: evidence evidence_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (id);


--
-- Name: feedback feedback_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (item, tx, scope);


--
-- Name: file_stamps file_stamps_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.file_stamps
    ADD CONSTRAINT file_stamps_pkey PRIMARY KEY (uri);


--
-- Name: inconsistencies inconsistencies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inconsistencies
    ADD CONSTRAINT inconsistencies_pkey PRIMARY KEY (id);


--
-- Name: item_terms item_terms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.item_terms
    ADD CONSTRAINT item_terms_pkey PRIMARY KEY (item);


--
-- Name: items items_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_id_key UNIQUE (id);


--
-- Name: items items_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (number);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (snapshot);


--
-- Name: judgements judgements_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.judgements
    ADD CONSTRAINT judgements_pkey PRIMARY KEY (question, first, second);


--
-- Name: labels labels_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.labels
    ADD CONSTRAINT labels_pkey PRIMARY KEY (evidence, type, key);


--
-- Name: links links_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (first, second);


--
-- Name: model_readings model_readings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.model_readings
    ADD CONSTRAINT model_readings_pkey PRIMARY KEY (passage);


--
-- Name: moves moves_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_pkey PRIMARY KEY (evidence, tx);


--
-- Name: project_aliases project_aliases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.project_aliases
    ADD CONSTRAINT project_aliases_pkey PRIMARY KEY (path, remote, folder, worktree, born);


--
-- Name: projects projects_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);


--
-- Name: refresh_turns refresh_turns_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.refresh_turns
    ADD CONSTRAINT refresh_turns_pkey PRIMARY KEY (source);


--
-- Name: rulings rulings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.rulings
    ADD CONSTRAINT rulings_pkey PRIMARY KEY (first, second, tx);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (tx);


--
-- Name: shares shares_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_pkey PRIMARY KEY (item, author, scope);


--
-- Name: sightings sightings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (item, scope, type, name, tx);


--
-- Name: signs_by_scope signs_by_scope_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.signs_by_scope
    ADD CONSTRAINT signs_by_scope_pkey PRIMARY KEY (model, scope, item) INCLUDE (signs);


--
-- Name: snapshots snapshots_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);


--
-- Name: source_names source_names_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.source_names
    ADD CONSTRAINT source_names_pkey PRIMARY KEY (name, relation, snapshot);


--
-- Name: sources sources_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);


--
-- Name: status_changes status_changes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.status_changes
    ADD CONSTRAINT status_changes_pkey PRIMARY KEY (evidence, tx);


--
-- Name: term_counts term_counts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.term_counts
    ADD CONSTRAINT term_counts_pkey PRIMARY KEY (term);


--
-- Name: timeline timeline_id_source_scope_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.timeline
    ADD CONSTRAINT timeline_id_source_scope_key UNIQUE (id, source, scope);


--
-- Name: timeline timeline_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.timeline
    ADD CONSTRAINT timeline_pkey PRIMARY KEY (number);


--
-- Name: token_use token_use_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.token_use
    ADD CONSTRAINT token_use_pkey PRIMARY KEY (token);


--
-- Name: tokens tokens_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);


--
-- Name: traces traces_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.traces
    ADD CONSTRAINT traces_pkey PRIMARY KEY (scope, type, name);


--
-- Name: tracking tracking_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tracking
    ADD CONSTRAINT tracking_pkey PRIMARY KEY (source, tx);


--
-- Name: transactions transactions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.transactions
    ADD CONSTRAINT transactions_pkey PRIMARY KEY (id);


--
-- Name: undoings undoings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.undoings
    ADD CONSTRAINT undoings_pkey PRIMARY KEY (undone);


--
-- Name: unlearnt unlearnt_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.unlearnt
    ADD CONSTRAINT unlearnt_pkey PRIMARY KEY (scope, session);


--
-- Name: unreconciled unreconciled_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.unreconciled
    ADD CONSTRAINT unreconciled_pkey PRIMARY KEY (item);


--
-- Name: validations validations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.validations
    ADD CONSTRAINT validations_pkey PRIMARY KEY (file, entry);


--
-- Name: vector_models vector_models_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vector_models
    ADD CONSTRAINT vector_models_name_key UNIQUE (name);


--
-- Name: vector_models vector_models_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vector_models
    ADD CONSTRAINT vector_models_pkey PRIMARY KEY (id);


--
-- Name: vector_signs vector_signs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vector_signs
    ADD CONSTRAINT vector_signs_pkey PRIMARY KEY (model, item);


--
-- Name: vectors vectors_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_pkey PRIMARY KEY (model, item);


--
-- Name: widenings widenings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.widenings
    ADD CONSTRAINT widenings_pkey PRIMARY KEY (target, tx);


--
-- Name: withdrawals withdrawals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.withdrawals
    ADD CONSTRAINT withdrawals_pkey PRIMARY KEY (entry, source, scope, tx);


--
-- Name: evidence_by_item; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_item ON public.evidence USING btree (item, scope);


--
-- Name: evidence_by_passage; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_passage ON public.evidence USING btree (passage) WHERE (passage IS NOT NULL);


--
-- Name: evidence_by_scope; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_scope ON public.evidence USING btree (scope);


--
-- Name: evidence_by_source; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_source ON public.evidence USING btree (source, "position");


--
-- Name: evidence_by_tx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_tx ON public.evidence USING btree (tx);


--
-- Name: evidence_without_turns; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_without_turns ON public.evidence USING btree (scope, kind) WHERE ("position" IS NULL);


--
-- Name: inconsistencies_by_belief; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX inconsistencies_by_belief ON public.inconsistencies USING btree (belief);


--
-- Name: inconsistencies_by_challenger; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX inconsistencies_by_challenger ON public.inconsistencies USING btree (challenger);


--
-- Name: keywords; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX keywords ON public.item_terms USING gin (array_to_tsvector(string_to_array(terms, ' '::text))) WITH (gin_pending_list_limit='128');


--
-- Name: labels_by_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX labels_by_key ON public.labels USING btree (type, key);


--
-- Name: links_by_second; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX links_by_second ON public.links USING btree (second);


--
-- Name: model_calls_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX model_calls_by_time ON public.model_calls USING btree (at);


--
-- Name: model_claims_once; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX model_claims_once ON public.model_claims USING btree (source, passage, md5(content));


--
-- Name: moves_by_passage; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX moves_by_passage ON public.moves USING btree (passage) WHERE (passage IS NOT NULL);


--
-- Name: sightings_by_scope; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sightings_by_scope ON public.sightings USING btree (scope, tx);


--
-- Name: signs_by_scope_by_item; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX signs_by_scope_by_item ON public.signs_by_scope USING btree (item);


--
-- Name: snapshots_by_source; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX snapshots_by_source ON public.snapshots USING btree (source, tx);


--
-- Name: source_names_by_snapshot; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX source_names_by_snapshot ON public.source_names USING btree (snapshot);


--
-- Name: sources_by_uri; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sources_by_uri ON public.sources USING btree (uri);


--
-- Name: status_changes_by_successor; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX status_changes_by_successor ON public.status_changes USING btree (successor) WHERE (successor IS NOT NULL);


--
-- Name: status_changes_by_tx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX status_changes_by_tx ON public.status_changes USING btree (tx);


--
-- Name: timeline_by_alias; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX timeline_by_alias ON public.timeline USING btree (alias);


--
-- Name: timeline_by_scope; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX timeline_by_scope ON public.timeline USING btree (scope, kind, date);


--
-- Name: timeline_by_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX timeline_by_session ON public.timeline USING btree (session, kind, date);


--
-- Name: vector_signs_1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX vector_signs_1 ON public.vector_signs USING hnsw (((signs)::bit(384)) public.bit_hamming_ops) WHERE (model = 1);


--
-- Name: evidence by_scope; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER by_scope AFTER INSERT OR UPDATE OF item, scope ON public.evidence FOR EACH ROW EXECUTE FUNCTION public.follow_evidence();


--
-- Name: vector_signs by_scope; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER by_scope AFTER INSERT OR DELETE ON public.vector_signs FOR EACH ROW EXECUTE FUNCTION public.follow_signs();


--
-- Name: absences insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.absences FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: attributions insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.attributions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: erasures insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.erasures FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: evidence insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.evidence FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: feedback insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.feedback FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: inconsistencies insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.inconsistencies FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: items insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.items FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: judgements insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.judgements FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: labels insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.labels FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: links insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.links FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: model_claims insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.model_claims FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: moves insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.moves FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: project_aliases insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.project_aliases FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: projects insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.projects FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: rulings insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.rulings FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: runs insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.runs FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: shares insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.shares FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: sightings insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.sightings FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: snapshots insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.snapshots FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: source_names insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.source_names FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: sources insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.sources FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: status_changes insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.status_changes FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: timeline insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.timeline FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: tracking insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.tracking FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: transactions insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.transactions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: undoings insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.undoings FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: validations insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.validations FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: widenings insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.widenings FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: withdrawals insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.withdrawals FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- PostgreSQL database dump complete
--


