# The words by which a screen is read. ../../README.md explains each list.
yes: sim, aceitar, aceito, confirmar, confirmo, concordo, concordar, ativar, finalizar, concluir, prosseguir,
  verificar
go_on: continuar, próximo, próxima, seguinte, avançar, pronto, concluído, começar, entendi
no: cancelar, não .., agora não, (talvez|) (mais tarde|depois), fechar, voltar, pular, ignorar, recusar, rejeitar,
  negar, manter, desfazer, dispensar, sair
harmless: ver, mostrar, exibir, visualizar, ocultar, editar, buscar, pesquisar, procurar, filtrar, ordenar, copiar,
  gerenciar, gerir, revisar, adicionar (ao carrinho|à sacola|ao cesto), ir para, voltar (para|ao), carrinho,
  continuar comprando, mais, saiba, ler, terminar sessão, imprimir, exportar, importar, tentar novamente, silenciar,
  traduzir, ^(foto|fotos|câmera|galeria|arquivo)$
mild: adicionar, alterar, mudar, trocar, escolher, selecionar, aplicar, salvar, guardar, compartilhar, partilhar,
  criar, novo, nova, baixar, abrir, usar, inserir, seguir, reproduzir, redefinir, repor, restaurar, atualizar,
  arquivar, descartar, entrar
topic: histórico, configurações, definições, detalhes, informações, opções, ajuda, termos, método*,
  forma* de pagamento, ^(como|por que|sobre|meus|minhas)
firm: sim, confirmar (o|a|), aceitar e, concordar e
gesture: (deslize|arraste|segure) para
urgent: agora, já, mesmo assim, definitivamente, permanentemente, (por|ao|) (mês|ano)
again: novamente, de novo
and: e

question: tem (a|) certeza, deseja, pretende, você quer
asking: ^(você|) tem (a|) certeza (de|) que, ^(você|) (quer|deseja|pretende), ^realmente, ^mesmo
warning: (será|serão|vai ser|vão ser), perderá, irá, isso vai, desfeit*, irreversível, prestes a

lookalikes: não (será|serão) (cobrad*|excluíd*|apagad*|removid*), (método*|forma*|meio*) de pagamento,
  pagar (depois|mais tarde), exclusiv*, acessibilidade, acessório*
excuses:
  (limpar|apagar|excluir|remover) (a|o|os|) (cache|busca|pesquisa|consulta|filtros|seleção|texto|marcador|favorito|anúncios),
  (remover|excluir) (do|dos|da) (carrinho|sacola|favoritos), alterações .. perdid*, perder* .. alterações,
  (enviar|reenviar) (o|) código, (esqueci|esqueceu|mostrar) .. senha, permitir .. cookies

search: buscar, busca, pesquis*, procurar
message: mensagem, comentário, resposta, escreva
amount: valor, montante, quantia
payee: destinatário, beneficiário, favorecido, chave pix, número da conta
plain: telefone, celular, usuário, utilizador, nome, endereço, morada, assunto

payable: a pagar, valor total, total do pedido
total: total, valor$, montante
aside: saldo, disponível, taxa, tarifa, desconto, econom*, cupom, frete, portes, subtotal, limite, a partir de, até
reduced: de desconto, de volta
to: para, destinatário, beneficiário, favorecido

permissions:
  camera: câmera, câmara, tir* fotos
  microphone: microfone, grav* áudio
  location: localização
  notifications: notificações
  contacts: contatos, contactos
  phone: chamadas telef*, ligações
  call_log: (registro*|registo*) de chamadas
  sms: sms
  storage: arquivos, ficheiros, mídia, música*
  calendar: agenda, calendário
  bluetooth: dispositivos (por perto|próximos)

common: o, os, as, um, uma, de, do, da, dos, das, no, na, nos, em, com, por, para, sem, sobre, ou, mas, que, é, são,
  está, estão, foi, tem, há, pode, deve, se, você, seu, sua, seus, meu, minha, este, esta, esse, essa, isso, ao, todo,
  todos, outro, outra, apenas, também, quando, bem, vindo, obrigado, erro, conta, dispositivo, arquivo, ficheiro,
  pasta, imagem, página, idioma, início, hoje, amanhã, hora, data, cartão, lista, grupo, publicação, geral, segurança,
  privacidade, rede, armazenamento, notificação, aplicativo, aplicação, conexão, perfil, tela
